"""What every game offers, and the words in which it answers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Final, Generic, Literal, Protocol, TypeAlias, TypeVar

State = TypeVar("State")
Json: TypeAlias = dict[str, Any]


class Everyone(Enum):
    ALL = "all"


ALL: Final = Everyone.ALL
"""The viewer who is shown every hand. Not even this one sees the pile."""

Viewer: TypeAlias = int | Everyone | None

RESIGNED: Final = "resign"
TIMED_OUT: Final = "time_out"
"""`Played.action` when running out of time ended a seat's game instead of playing for it."""


@dataclass(frozen=True, slots=True)
class Decide:
    """These seats have still to act. `step` rises with each new decision."""

    seats: tuple[int, ...]
    step: int


@dataclass(frozen=True, slots=True)
class Shuffle:
    """These cards, sorted as text, must be shuffled and given to `deal`."""

    cards: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Over:
    """The game has ended, with a place for each seat."""

    places: tuple[int, ...]
    reason: Literal["rules", "time", "resignation"] = field(default="rules", compare=False, kw_only=True)


Awaiting: TypeAlias = Decide | Shuffle | Over


@dataclass(frozen=True, slots=True)
class Played(Generic[State]):
    """The outcome of an action. `action` is canonical and may be secret; `effects` are always public."""

    state: State
    action: str
    effects: list[Json]


@dataclass(frozen=True, slots=True)
class Preview:
    """What a seat would see after an action. `action` is canonical if it is whole, else None."""

    view: Json
    effects: list[Json]
    action: str | None


class RulesError(ValueError):
    """`reason` and `params` say the same as the message, for a page to put into its own language."""

    def __init__(self, message: str, reason: str = "", **params: str) -> None:
        super().__init__(message)
        self.reason = reason
        self.params = params


class Unreadable(RulesError):
    """The text is not in the game's notation."""


class Illegal(RulesError):
    """It can be read, but the rules do not allow it here."""


class Rules(Protocol[State]):
    """One version of one game. States are immutable, and every method is pure."""

    @property
    def id(self) -> str:
        """The game and its version, such as `chess/1`."""

    @property
    def title(self) -> str: ...

    @property
    def seat_counts(self) -> tuple[int, ...]: ...

    @property
    def chance(self) -> bool:
        """Whether the game ever awaits a `Shuffle`."""

    @property
    def time_bank(self) -> bool:
        """Whether a clock may be a bank of time, rather than a time for each decision."""

    @property
    def modes(self) -> Mapping[str, Json]:
        """The table options of each mode that has a queue. The first is the default."""

    def start(self, seats: int, options: Mapping[str, Any]) -> State: ...

    def awaiting(self, state: State) -> Awaiting: ...

    def legal(self, state: State, seat: int) -> list[str]: ...

    def play(self, state: State, seat: int, text: str) -> Played[State]: ...

    def deal(self, state: State, cards: Sequence[str]) -> State: ...

    def time_out(self, state: State, seat: int) -> Played[State]: ...

    def resign(self, state: State, seat: int) -> Played[State]: ...

    def view(self, state: State, seat: Viewer) -> Json: ...

    def preview(self, state: State, seat: int, text: str) -> Preview: ...
