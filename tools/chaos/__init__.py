"""Breaks a cluster of its own during tournaments, and checks that every promise held. See docs/developers/chaos.md."""
