"""The acts of `fairtable admin` that concern more than one account."""
