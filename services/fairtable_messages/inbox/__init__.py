"""Each player's notices."""
