"""The live connection: where a player is wanted, and whatever else a page waits for."""
