"""Takes notices from the inbox to players who are not looking, by whichever channels they have."""
