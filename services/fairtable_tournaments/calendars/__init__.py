"""Calendar feeds: a tournament's public one, and each player's own."""
