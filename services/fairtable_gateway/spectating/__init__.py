"""Frames for spectators, and a tournament's broadcast and overlays."""
