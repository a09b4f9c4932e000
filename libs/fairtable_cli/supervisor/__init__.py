"""Running the whole platform on one machine."""

RUNNING_FILE = "running.json"
"""Not in `running_site`, so that a server's launcher can look for the file without loading pydantic."""
