"""Fair-play evidence: how a player's moves compare with the computer's, and what it was asked."""
