"""Each player's inbox, push, email and chat. Play never waits for it."""
