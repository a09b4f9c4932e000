"""A tournament's log: its chain of events, and the state that they lead to. It needs no server."""
