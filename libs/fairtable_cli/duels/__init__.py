"""Bots at a table in this process."""
