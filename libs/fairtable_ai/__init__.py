"""How the house plays and judges positions. A mind is given frames, so it knows only what its seat may."""
