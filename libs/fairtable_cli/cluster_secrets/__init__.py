"""Cuts the keys for a cluster."""
