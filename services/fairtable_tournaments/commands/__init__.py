"""One RPC for each command. A command whose effect is already so adds no event, so repeating it is harmless."""
