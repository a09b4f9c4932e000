"""Four in a Row: drop discs into a standing grid, and be the first to line up four."""

from typing import NamedTuple

from fairtable_rules import Json, SimpleGame, Turn, Viewer, ranked
from fairtable_rules.layout import Cell, Grid, Layout

WIDTH, HEIGHT = 7, 6
DISCS = "xo"


class Position(NamedTuple):
    columns: tuple[str, ...] = ("",) * WIDTH  # Each column's discs, from the bottom up.
    line: tuple[tuple[int, int], ...] = ()  # The column and row of each winning disc.


def line_through(columns: tuple[str, ...], x: int, y: int) -> tuple[tuple[int, int], ...]:
    """Four like discs in a line, of which this is one. Empty if there is no such line."""
    for dx, dy in (1, 0), (0, 1), (1, 1), (1, -1):
        for first in range(-3, 1):
            line = tuple((x + dx * n, y + dy * n) for n in range(first, first + 4))
            if all(0 <= a < WIDTH and 0 <= b < len(columns[a]) and columns[a][b] == columns[x][y] for a, b in line):
                return line
    return ()


class FourInARow(SimpleGame[Position]):
    id = "four-in-a-row/1"
    title = "Four in a Row"
    tagline = "Drop discs into the grid, and line up four."

    def setup(self, seats: int, options: Json) -> Position:
        return Position()

    def turn(self, position: Position) -> Turn:
        played = sum(len(column) for column in position.columns)
        if position.line:
            return ranked([1, 0] if played % 2 else [0, 1])
        if played == WIDTH * HEIGHT:
            return ranked([0, 0])
        return played % 2

    def moves(self, position: Position, seat: int) -> list[str]:
        return [str(x + 1) for x in range(WIDTH) if len(position.columns[x]) < HEIGHT]

    def move(self, position: Position, seat: int, move: str) -> Position:
        x, before = int(move) - 1, position.columns
        columns = (*before[:x], before[x] + DISCS[seat], *before[x + 1 :])
        return Position(columns, line_through(columns, x, len(before[x])))

    def show(self, position: Position, viewer: Viewer) -> Json:
        return {"columns": list(position.columns), "line": [list(disc) for disc in position.line]}

    def layout(self, view: Json) -> Layout:
        def cell(x: int, y: int) -> Cell:
            column = view["columns"][x]
            seat = DISCS.index(column[y]) if y < len(column) else None
            return Cell(seat, click=x + 1, marked=[x, y] in view["line"])

        rows = [[cell(x, y) for x in range(WIDTH)] for y in reversed(range(HEIGHT))]
        return [Grid(rows, columns=range(1, WIDTH + 1))]
