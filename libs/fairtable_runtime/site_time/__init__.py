"""Site time: the one time that all services share, which does not jump when a wall clock does."""
