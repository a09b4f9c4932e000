"""A game whose moves take two clicks, and whose layout has a grid, a track, counters and a text.

Each seat moves one of its pieces to any free cell, or passes. A move onto the middle cell also names a prize.
"""

from typing import NamedTuple

from fairtable_rules import SimpleGame, ranked
from fairtable_rules.layout import Cell, Counters, Grid, Text, Track

FILES, RANKS, MOVES = "abc", "321", 6
CELLS = [file + rank for rank in RANKS for file in FILES]


class Position(NamedTuple):
    pieces: tuple[tuple[str, ...], ...] = (("a1", "c1"), ("a3", "c3"))
    prizes: tuple[int, ...] = (0, 0)
    played: int = 0


class Hop(SimpleGame[Position]):
    id = "hop/1"
    title = "Hop"

    def setup(self, seats, options):
        return Position()

    def turn(self, position):
        return ranked(position.prizes) if position.played == MOVES else position.played % 2

    def moves(self, position, seat):
        free = [cell for cell in CELLS if not any(cell in own for own in position.pieces)]
        ends = [cell + prize for cell in free for prize in ((" gold", " silver") if cell == "b2" else ("",))]
        return ["pass", *(f"{start}-{end}" for start in position.pieces[seat] for end in ends)]

    def move(self, position, seat, move):
        pieces = tuple(tuple(move[3:5] if cell == move[:2] else cell for cell in own) for own in position.pieces)
        prize = {"gold": 2, "silver": 1}.get(move[6:], 0)
        prizes = tuple(had + prize * (owner == seat) for owner, had in enumerate(position.prizes))
        return Position(pieces, prizes, position.played + 1)

    def show(self, position, viewer):
        owners = {cell: seat for seat, own in enumerate(position.pieces) for cell in own}
        return {"owners": owners, "prizes": list(position.prizes), "left": MOVES - position.played}

    def layout(self, view):
        cells = [[Cell(view["owners"].get(file + rank), click=file + rank) for file in FILES] for rank in RANKS]
        return [
            Text("left", {"count": view["left"]}),
            Grid(cells, columns=list(FILES), rows=list(RANKS), checkered=True),
            Track.race(view["prizes"], MOVES),
            Counters.by_seat(view["prizes"], "Prizes"),
        ]
