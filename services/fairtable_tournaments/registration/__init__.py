"""Registration: the closing time, the waiting list's notices, and the organiser's questions."""
