"""Serves the page, link previews and pictures."""
