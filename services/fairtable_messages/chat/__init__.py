"""What players write to each other: at a table, in a tournament, and on a line to its directors."""
