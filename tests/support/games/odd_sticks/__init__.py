"""A game with every optional part for analysis, whose notation has spaces, and whose `ai` is careless."""

from typing import NamedTuple

from tests.support.games.small_games import LastStick


class AsItIs(NamedTuple):
    key: str

    def canonical(self, move):
        return move

    original = canonical


class OddSticks(LastStick):
    id = "odd-sticks/1"
    seat_counts = (2,)

    def position_of(self, view):
        return f"{view['sticks']} sticks"

    def from_position(self, position):
        state = self.start(2, {})
        return type(state)((int(position.split()[0]), 0, 2), 2, state.awaiting)

    def canonical_form(self, position):
        return AsItIs(position)

    def moves_left(self, view):
        return view["sticks"]
