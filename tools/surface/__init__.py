"""Compares the public surface with that of the latest release."""
