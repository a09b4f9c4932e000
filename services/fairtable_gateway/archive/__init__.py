"""Finished matches, and the public log of their seals."""
