"""Stores in PostgreSQL: a schema for each, and a lease that says which process may write it."""
