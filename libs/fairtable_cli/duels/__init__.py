"""Two bots at a table in this process."""
