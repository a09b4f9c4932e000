"""Answers as dataclasses; those given as dicts are in schema.py. Fields that a newer server adds are passed over."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, TypeVar

from fairtable_client import schema
from fairtable_client._dataclasses import Player as Player
from fairtable_record import Event, Fault, Receipt

Json = dict[str, Any]
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Account(Player):
    username: str | None
    """None for a guest."""
    roles: list[str] = field(default_factory=list, kw_only=True, hash=False)


@dataclass(frozen=True, slots=True)
class Profile(Account):
    since: int
    banned: bool = False
    closed: bool = False


@dataclass(frozen=True, slots=True)
class PastMatch:
    id: str
    game: str
    players: list[Player]
    places: list[int] | None
    reason: str
    ended_at: int
    private: bool
    rating_change: int | None = None


@dataclass(frozen=True, slots=True)
class Table:
    """A match as the lobby lists it."""

    id: str
    game: str
    status: str
    options: Json
    clock: schema.Clock | None
    private: bool
    spectator_delay: float
    players: list[Player | None]
    reserved: list[str | None] | None
    bots: list[bool]
    rated: bool
    tournament: str | None
    round: int | None


@dataclass(frozen=True, slots=True)
class Frame(Table):
    """A match after one event, as this client may see it. docs/reference/api.md explains each field."""

    seq: int
    hash: str
    at: int
    cause: str
    rules: str
    commitment: str | None
    seating_deadline: int | None
    step: int
    to_act: list[int]
    you: int | None
    legal: list[str]
    view: Json
    effects: list[Json]
    clocks: list[int] | None
    places: list[int] | None
    reason: str | None
    next: str | None
    complete: bool
    ruling: schema.FrameRuling | None = None
    look: str | None = None
    looks: list[str | None] = field(default_factory=list)
    closed: schema.FrameClosure | None = None
    """Why its tournament took the match back, if it did."""
    removal: str | None = None
    """Why the latest resignation was made for its player, such as `disqualified`. None if it was their own."""
    unplayed: str | None = None
    """Why the table was closed before it filled, such as `banned` or `expired`, where the record says."""
    signers: list[schema.SignerRun] = field(default_factory=list)
    """Who signed what was done for our seat."""
    layout: list[Json] | None = None
    """`view` in common parts, if the game describes it so."""

    @property
    def my_turn(self) -> bool:
        return self.you in self.to_act


@dataclass(frozen=True, slots=True)
class Preview:
    """What we would see after an action."""

    step: int
    action: str | None
    """In canonical form if it is whole."""
    view: Json
    effects: list[Json]
    layout: list[Json] | None = None


@dataclass(frozen=True, slots=True)
class Replay:
    """The server's verdict on a record. To trust no server, use `fairtable_record.verify`."""

    frames: list[Frame]
    sound: bool
    fault: Fault | None
    key: str | None
    cannot_check: bool = False
    """Nothing is wrong with it, but `fault` names a game, version or event that the server does not know."""


@dataclass(frozen=True, slots=True)
class Ticket:
    status: str
    game: str | None
    mode: str | None
    waiting: int
    match: str | None
    held_back: schema.HeldBack | None = None
    """Why no queue will pair us yet, and for how long, after we have failed a ready check."""


@dataclass(frozen=True, slots=True)
class Answer:
    """An event, and the host's signature on it."""

    event: Event
    receipt: Receipt


def read(shape: type[T], answer: Mapping[str, Any]) -> T:
    wanted = fields(shape)  # type: ignore[arg-type]
    # A field with a default is one that an older server does not send.
    values = {f.name: answer[f.name] for f in wanted if f.name in answer or f.default is f.default_factory is MISSING}
    if "players" in values:
        values["players"] = [player and read(Player, player) for player in values["players"]]
    return shape(**values)
