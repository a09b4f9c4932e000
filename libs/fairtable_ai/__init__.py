"""How house bots play and evaluate positions. An AI is given frames, so it knows only what its seat may."""
