"""Frames for spectators, and a tournament's broadcast and overlays.

An overlay is fed from `routes.get_broadcast`: `broadcast.py` takes boards from the tournaments service and frames from
`match_spectators.py`, and publishes them on the `BroadcastChannel` that the overlay follows.
"""
