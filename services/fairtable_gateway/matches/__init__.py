"""Finding, playing and replaying a match."""
