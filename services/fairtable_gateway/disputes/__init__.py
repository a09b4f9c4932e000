"""Raising, following and hearing cases."""
