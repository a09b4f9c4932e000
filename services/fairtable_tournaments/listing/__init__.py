"""The lists of tournaments: the public one, and each player's own."""
