"""How the command words and prints what it found."""
