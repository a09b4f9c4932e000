"""Ratings, leaderboards and each player's past matches."""
