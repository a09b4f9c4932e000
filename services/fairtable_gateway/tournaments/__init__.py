"""Viewing, entering and directing a tournament."""
