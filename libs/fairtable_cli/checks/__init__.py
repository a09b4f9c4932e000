"""What `fairtable status` checks beside the services."""
