"""A package with a board of its own, in plain JavaScript. Take one stick or two; whoever takes the last one wins."""

from fairtable_rules import Json, SimpleGame, Turn, Viewer, ranked

Position = tuple[int, int]
"""The sticks that are left, and the seat to move."""


class TakeAway(SimpleGame[Position]):
    id = "take-away/1"
    title = "Take Away"

    def setup(self, seats: int, options: Json) -> Position:
        return 7, 0

    def turn(self, position: Position) -> Turn:
        sticks, seat = position
        return seat if sticks else ranked([seat, 1 - seat])

    def moves(self, position: Position, seat: int) -> list[str]:
        return ["1", "2"][: position[0]]

    def move(self, position: Position, seat: int, move: str) -> Position:
        return position[0] - int(move), 1 - seat

    def show(self, position: Position, viewer: Viewer) -> Json:
        return {"sticks": position[0]}
