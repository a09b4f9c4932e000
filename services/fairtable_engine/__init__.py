"""Runs matches: checks each move against the rules, stores it, and keeps the clocks.

A move arrives in `gateways/stream.py`, waits its turn in `command_handler.py`, is checked by `act` in
`player_commands.py`, and is written to disk by `match_repository.py`.
"""
