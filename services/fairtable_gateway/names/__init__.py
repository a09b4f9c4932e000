"""Showing everyone by the name that they have now."""
