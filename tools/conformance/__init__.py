"""Runs test vectors through the public rules interface."""
