"""The matches that `fairtable demo` plays."""
