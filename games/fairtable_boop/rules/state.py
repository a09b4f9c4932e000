"""A game of boop. at one moment."""

from __future__ import annotations

from typing import NamedTuple

from fairtable_boop.rules.board import NAME, names
from fairtable_boop.rules.position import Position
from fairtable_rules.interface import Json, Over


class Game(NamedTuple):
    position: Position
    max_moves: int
    moves: int = 0
    last: int = 0
    winning: int = 0
    over: Over | None = None

    def view(self) -> Json:
        return {
            "position": str(self.position),
            "moves": self.moves,
            "max_moves": self.max_moves,
            "last": NAME.get(self.last),
            "winning": names(self.winning),
        }
