"""What each event of a tournament's log requires, and what it changes."""
