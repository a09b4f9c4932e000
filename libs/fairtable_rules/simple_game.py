"""A base class that makes whole `Rules` of five short methods.

Records are replayed through this code, so what it does with a move, a time-out or a resignation must never change.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeAlias, TypeVar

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
    Shuffle,
    Unreadable,
    Viewer,
)
from fairtable_rules.messages import either, quoted, shown
from fairtable_rules.options import wrong_type
from fairtable_rules.seats import check_seat, check_seat_count, game_over, is_seat

Position = TypeVar("Position")

Turn: TypeAlias = int | tuple[int, ...] | Shuffle | Over
"""The seat to move, or the seats that have still to choose at once, or a shuffle, or the end."""

_MOVES_LISTED = 7
_MOST_MOVES_FOR_THE_ABSENT = 1000


def ranked(scores: Iterable[int]) -> Over:
    """The end of a game, from each seat's score. The highest wins, and equal scores share a place."""
    listed = list(scores)
    return Over(tuple(1 + sum(other > score for other in listed) for score in listed))


@dataclass(frozen=True, slots=True)
class SimpleState(Generic[Position]):
    position: Position
    seats: int
    awaiting: Awaiting
    step: int = 0
    out: tuple[int, ...] = ()
    """The seats that resigned or ran out of time, earliest first."""


class SimpleGame(ABC, Generic[Position]):
    """Write `setup`, `turn`, `moves`, `move` and `show`. A position is any value that is never changed in place.

    A seat that resigns or runs out of time comes last. If two or more play on, `absent_move` plays for it.
    """

    id: str
    title: str
    seat_counts: tuple[int, ...] = (2,)
    chance: bool = False
    time_bank: bool = True
    modes: Mapping[str, Json] = {"standard": {}}

    @property
    def secrets(self) -> bool:
        """Whether a seat may see what spectators do not. Moves are then neither told nor previewed."""
        return self.chance

    @abstractmethod
    def setup(self, seats: int, options: Json) -> Position:
        """The first position. `options` are those of one of `modes`."""

    @abstractmethod
    def turn(self, position: Position) -> Turn: ...

    @abstractmethod
    def moves(self, position: Position, seat: int) -> Iterable[str]:
        """Asked only of a seat whose turn it is, which must have at least one."""

    @abstractmethod
    def move(self, position: Position, seat: int, move: str) -> Position:
        """The next position. `move` is always one of `moves`."""

    @abstractmethod
    def show(self, position: Position, viewer: Viewer) -> Json:
        """What a seat, the public (None) or `ALL` may see."""

    def shuffled(self, position: Position, cards: tuple[str, ...]) -> Position:
        """The position after the `Shuffle` that `turn` asked for, given the cards in their new order."""
        raise NotImplementedError(f"{type(self).__name__}.turn asks for a shuffle, so it needs a method `shuffled`")

    def announce(self, position: Position, seat: int, move: str) -> list[Json]:
        """What everyone is told of a move that is made in this position."""
        return [{"type": "moved", "seat": seat} if self.secrets else {"type": "moved", "seat": seat, "action": move}]

    def absent_move(self, position: Position, seat: int) -> str:
        """The move that is made for a seat that has left a game which goes on."""
        return min(self.moves(position, seat))

    def read_options(self, options: Mapping[str, Any]) -> Json:
        """Allows only the options of a mode. One that is left out is the first mode's."""
        modes = list(self.modes.values())
        if (asked := {**modes[0], **options}) in modes:
            return dict(modes[modes.index(asked)])
        choices = [" and ".join(f"{name} = {quoted(value)}" for name, value in mode.items()) for mode in modes]
        wanted = either([choice or "no options" for choice in choices])
        raise Illegal(f"{self.title} is played with {wanted}", "no_such_mode")

    def start(self, seats: int, options: Mapping[str, Any]) -> SimpleState[Position]:
        check_seat_count(seats, self.seat_counts, self.title)
        if not isinstance(options, Mapping):
            raise wrong_type("options", options, "an object of names and values")
        position = self.setup(seats, self.read_options(options))
        return SimpleState(position, seats, _awaiting(self.turn(position), 0, ()))

    def awaiting(self, state: SimpleState[Position]) -> Awaiting:
        return state.awaiting

    def legal(self, state: SimpleState[Position], seat: int) -> list[str]:
        if is_seat(seat, state.seats) and seat in _deciding(state):
            return sorted(set(self.moves(state.position, seat)))
        return []

    def play(self, state: SimpleState[Position], seat: int, text: str) -> Played[SimpleState[Position]]:
        move = self._read(state, seat, text)
        after, effects = self._play_for_the_absent(self._moved(state, seat, move))
        return Played(after, move, [*self.announce(state.position, seat, move), *effects])

    def deal(self, state: SimpleState[Position], cards: Sequence[str]) -> SimpleState[Position]:
        if not isinstance(state.awaiting, Shuffle):
            raise Illegal("no shuffle is awaited", "no_shuffle")
        readable = isinstance(cards, Sequence) and all(isinstance(card, str) for card in cards)
        if not readable or tuple(sorted(cards)) != state.awaiting.cards:
            raise Illegal("these are not the cards that were to be shuffled", "wrong_cards")
        position = self.shuffled(state.position, tuple(cards))
        dealt = replace(state, position=position, awaiting=_awaiting(self.turn(position), state.step, state.out))
        return self._play_for_the_absent(dealt)[0]

    def time_out(self, state: SimpleState[Position], seat: int) -> Played[SimpleState[Position]]:
        _check_turn(state, seat)
        after, effects = self._leave(state, seat, "time")
        return Played(after, TIMED_OUT, [{"type": "timed_out", "seat": seat}, *effects])

    def resign(self, state: SimpleState[Position], seat: int) -> Played[SimpleState[Position]]:
        _check_playing(state, seat)
        after, effects = self._leave(state, seat, "resignation")
        return Played(after, RESIGNED, [{"type": "resigned", "seat": seat}, *effects])

    def view(self, state: SimpleState[Position], seat: Viewer) -> Json:
        if seat is not None and seat is not ALL:
            check_seat(seat, state.seats)
        return self.show(state.position, seat)

    def preview(self, state: SimpleState[Position], seat: int, text: str) -> Preview:
        if self.secrets or self.chance:
            # The position after the move could show the next card, or what the others chose.
            action = self._read(state, seat, text)
            return Preview(self.view(state, seat), [], action)
        played = self.play(state, seat, text)
        return Preview(self.view(played.state, seat), played.effects, played.action)

    def _read(self, state: SimpleState[Position], seat: int, text: str) -> str:
        """Forgives spaces and capitals, where only one move can be meant."""
        _check_turn(state, seat)
        if not isinstance(text, str):
            raise Unreadable(f"a move is text, not {quoted(text)}", "not_a_move", text=shown(text))
        legal = self.legal(state, seat)
        if text in legal:
            return text
        typed = text.lower().split()
        if len(meant := [move for move in legal if move.lower().split() == typed]) == 1:
            return meant[0]
        choices = [shown(move) for move in legal[:_MOVES_LISTED]] + ["another"] * (len(legal) > _MOVES_LISTED)
        advice = f"; choose {either(choices)}" if choices else ""
        raise Illegal(f"{quoted(text)} is not a move that you can make now{advice}", "not_a_move", text=shown(text))

    def _moved(self, state: SimpleState[Position], seat: int, move: str) -> SimpleState[Position]:
        position = self.move(state.position, seat, move)
        others = tuple(other for other in _deciding(state) if other != seat)
        awaiting = _awaiting(self.turn(position), state.step + 1, state.out)
        if others and isinstance(awaiting, Decide) and awaiting.seats == others:
            return SimpleState(position, state.seats, Decide(others, state.step), state.step, state.out)
        return SimpleState(position, state.seats, awaiting, state.step + 1, state.out)

    def _leave(
        self, state: SimpleState[Position], seat: int, reason: Literal["time", "resignation"]
    ) -> tuple[SimpleState[Position], list[Json]]:
        state = replace(state, out=(*state.out, seat))
        if state.seats - len(state.out) > 1:
            return self._play_for_the_absent(state)
        return replace(state, awaiting=Over(_leavers_last((1,) * state.seats, state.out), reason=reason)), []

    def _play_for_the_absent(self, state: SimpleState[Position]) -> tuple[SimpleState[Position], list[Json]]:
        effects: list[Json] = []
        for _ in range(_MOST_MOVES_FOR_THE_ABSENT):
            seat = next((seat for seat in _deciding(state) if seat in state.out), None)
            if seat is None:
                return state, effects
            move = self.absent_move(state.position, seat)
            effects += self.announce(state.position, seat, move)
            state = self._moved(state, seat, move)
        raise RuntimeError(f"{type(self).__name__}.absent_move never ends the turn of a seat that has left")


def _awaiting(turn: Turn, step: int, out: tuple[int, ...]) -> Awaiting:
    match turn:
        case int():
            return Decide((turn,), step)
        case tuple() | list():
            return Decide(tuple(sorted(turn)), step)
        case Shuffle():
            return Shuffle(tuple(sorted(turn.cards)))
        case Over():
            return Over(_leavers_last(tuple(turn.places), out))
    raise TypeError(f"`turn` must return a seat, a tuple of seats, a Shuffle or an Over, not {quoted(turn)}")


def _leavers_last(places: tuple[int, ...], out: tuple[int, ...]) -> tuple[int, ...]:
    """The earlier a seat left, the lower it comes."""
    last = max(places, default=0) + len(out)
    return ranked(out.index(seat) - last if seat in out else -place for seat, place in enumerate(places)).places


def _deciding(state: SimpleState[Any]) -> tuple[int, ...]:
    return state.awaiting.seats if isinstance(state.awaiting, Decide) else ()


def _check_playing(state: SimpleState[Any], seat: int) -> None:
    check_seat(seat, state.seats)
    if isinstance(state.awaiting, Over):
        raise game_over()
    if seat in state.out:
        raise Illegal("you have left this game", "retired")


def _check_turn(state: SimpleState[Any], seat: int) -> None:
    _check_playing(state, seat)
    if seat not in _deciding(state):
        raise Illegal("it is not your turn", "not_your_turn")
