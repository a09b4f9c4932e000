"""Signing in, profiles, ratings and moderation."""
