"""Tournaments that are run again: their copies, their weekly schedule, and their season tables."""
