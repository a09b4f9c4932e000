"""What a tournament's own log says of its game. That is enough to show it, though not to verify it or play on."""

from typing import Any


class AbsentRules:
    """Stands in for a game that the host has taken away. The log was checked against the real rules as it grew."""

    time_bank = True

    def __init__(self, terms: dict[str, Any]) -> None:
        self.id = self.title = terms["rules"]
        self.seat_counts = tuple(len(row) for row in terms["scoring"]["places"])
