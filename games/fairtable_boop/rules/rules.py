"""The rules `boop/1`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from fairtable_boop.rules.move import Move, read_move
from fairtable_boop.rules.position import COLOURS, Position, read_position
from fairtable_boop.rules.state import Game
from fairtable_boop.rules.symmetry import CanonicalPosition
from fairtable_boop.rules.turn import Turn
from fairtable_rules.interface import (
    ALL,
    RESIGNED,
    TIMED_OUT,
    Awaiting,
    Decide,
    Illegal,
    Json,
    Over,
    Played,
    Preview,
    Viewer,
)
from fairtable_rules.options import check_names, count, wrong_type
from fairtable_rules.seats import check_seat, check_seat_count, game_over, is_seat

_WON_BY = ((1, 2), (2, 1))
_DRAW = (1, 1)


class Boop:
    id = "boop/1"
    title = "boop."
    seat_counts = (2,)
    chance = False
    time_bank = True

    @property
    def modes(self) -> Mapping[str, Json]:
        return {"standard": {}}

    def start(self, seats: int, options: Mapping[str, Any]) -> Game:
        check_seat_count(seats, self.seat_counts, self.title)
        check_names(options, ("max_moves", "position"))
        max_moves = count(options, "max_moves", default=300, most=2000)
        if "position" not in options:
            return Game(Position(), max_moves)
        if not isinstance(options["position"], str):
            raise wrong_type("position", options["position"], f'text such as "{Position()}"')
        return Game(read_position(options["position"]), max_moves)

    def awaiting(self, state: Game) -> Awaiting:
        return state.over or Decide((state.position.mover,), state.moves)

    def legal(self, state: Game, seat: int) -> list[str]:
        if state.over or not is_seat(seat, 2) or seat != state.position.mover:
            return []
        return state.position.moves()

    def play(self, state: Game, seat: int, text: str) -> Played[Game]:
        _check_turn(state, seat)
        move = read_move(text)
        return _finish(state, Turn.begin(state.position, move), move)

    def deal(self, state: Game, cards: Sequence[str]) -> Game:
        raise Illegal("boop. has no cards to deal", "no_shuffle")

    def time_out(self, state: Game, seat: int) -> Played[Game]:
        _check_turn(state, seat)
        lost = state._replace(over=Over(_WON_BY[1 - seat], reason="time"))
        return Played(lost, TIMED_OUT, [{"type": "timed_out", "seat": seat}])

    def resign(self, state: Game, seat: int) -> Played[Game]:
        _check_playing(state, seat)
        lost = state._replace(over=Over(_WON_BY[1 - seat], reason="resignation"))
        return Played(lost, RESIGNED, [{"type": "resigned", "seat": seat}])

    def view(self, state: Game, seat: Viewer) -> Json:
        if seat is not None and seat is not ALL:
            check_seat(seat, 2)
        return state.view()

    def preview(self, state: Game, seat: int, text: str) -> Preview:
        _check_turn(state, seat)
        move = read_move(text)
        turn = Turn.begin(state.position, move)
        if turn.needs_choice(move):
            halfway = state._replace(position=turn.booped, last=move.square)
            return Preview(halfway.view(), turn.effects(move, state.moves + 1), None)
        played = _finish(state, turn, move)
        return Preview(played.state.view(), played.effects, played.action)

    def position_of(self, view: Json) -> str:
        return str(view["position"])

    def from_position(self, position: str) -> Game:
        return self.start(2, {"position": position})

    def canonical_form(self, position: str) -> CanonicalPosition:
        return CanonicalPosition(position)

    def moves_left(self, view: Json) -> int:
        return int(view["max_moves"] - view["moves"])


def _check_playing(game: Game, seat: int) -> None:
    check_seat(seat, 2)
    if game.over:
        raise game_over()


def _check_turn(game: Game, seat: int) -> None:
    _check_playing(game, seat)
    if seat != game.position.mover:
        colour = COLOURS[game.position.mover]
        raise Illegal(f"it is {colour}'s turn; wait for their move", "not_your_turn", colour=colour)


def _finish(game: Game, turn: Turn, move: Move) -> Played[Game]:
    move = turn.complete(move)
    seat, moves = game.position.mover, game.moves + 1
    effects = turn.effects(move, moves)
    over = None
    if winning := turn.booped.litters[seat].winning():
        over = Over(_WON_BY[seat])
    elif moves == game.max_moves:
        over = Over(_DRAW)
        effects.append({"type": "drawn", "moves": moves})
    after = Game(turn.booped.end_turn(move.graduation), game.max_moves, moves, move.square, winning, over)
    return Played(after, str(move), effects)
