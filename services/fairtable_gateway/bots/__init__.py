"""House bots, bot accounts and analysis."""
