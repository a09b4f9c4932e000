"""The parts of `fairtable backup`, `restore` and `move`."""
