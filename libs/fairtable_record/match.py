"""A match as it stands after some event. `referee` is what moves it on."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from fairtable_record.event import Event
from fairtable_record.event_hashes import EventHashes
from fairtable_record.keys import Succession
from fairtable_record.settings import MatchSettings
from fairtable_record.signer_runs import SignerRun
from fairtable_rules import Awaiting, Decide

Status = Literal["seating", "playing", "paused", "over", "abandoned"]


@dataclass(frozen=True, slots=True)
class Seat:
    player: str
    name: str
    nonce: str
    look: str | None = None


@dataclass(frozen=True, slots=True)
class Closure:
    """Why a tournament took a match back."""

    reason: str
    why: str


@dataclass(frozen=True, slots=True)
class Result:
    places: tuple[int, ...] | None
    reason: str
    next: str | None = None
    """The match that those who turned up were given instead."""
    closed: Closure | None = None
    unplayed: str | None = None
    """Why a table that never filled was closed, where the record says: such as `banned` or `expired`."""


class Match(NamedTuple):
    terms: MatchSettings
    created: Event
    last: Event
    seats: tuple[Seat | None, ...]
    seating_deadline: int
    state: Any
    awaiting: Awaiting
    clocks: tuple[int, ...]
    """Milliseconds left at the time of the last event, by seat. Empty if there is no clock."""
    effects: list[dict[str, Any]]
    """What the last event moved on the board."""
    step: int = 0
    shuffles: int = 0
    paused: bool = False
    result: Result | None = None
    revealed: bool = False
    successions: tuple[Succession, ...] = ()
    """The changes of the host's key that the record carries."""
    removal: str | None = None
    """Why the latest resignation was made for its player, such as `disqualified`. None if it was their own.

    It is `idle` while the host's annulment of an idle game stands.
    """
    time_owed: tuple[int, ...] = ()
    """By seat: what a ruling added to a `per_move` clock between its decisions, less what has been carried over."""
    hashes: EventHashes = EventHashes()
    signers: tuple[tuple[SignerRun, ...], ...] = ()
    """By seat: who signed what was done for it, whoever held it. Only the latest runs are kept."""

    @property
    def id(self) -> str:
        return self.last.match

    @property
    def status(self) -> Status:
        if self.result:
            return "abandoned" if self.result.reason == "abandoned" else "over"
        if not self.full:
            return "seating"
        return "paused" if self.paused else "playing"

    @property
    def full(self) -> bool:
        return all(self.seats)

    @property
    def complete(self) -> bool:
        """Whether the record has all that a verifier needs."""
        return self.result is not None and (self.revealed or not self.terms.rules.chance)

    @property
    def last_was_play(self) -> bool:
        """Whether the last event was a player's move, a resignation, or a result other than a forfeit."""
        type, data = self.last.type, self.last.data
        decided = type in ("ended", "ruled") and self.full and data.get("places") is not None
        return decided or type == "resigned" or (type == "acted" and data["by"] == "player")

    @property
    def to_act(self) -> tuple[int, ...]:
        if isinstance(self.awaiting, Decide) and not self.result and not self.paused and all(self.seats):
            return self.awaiting.seats
        return ()

    @property
    def holders(self) -> list[str | None]:
        """By seat: who has taken it, or else whom it is held for."""
        held = self.terms.reserved or (None,) * len(self.seats)
        return [seat.player if seat else player for seat, player in zip(self.seats, held, strict=True)]

    @property
    def nonces(self) -> list[str]:
        return [seat.nonce for seat in self.seats if seat]

    @property
    def deadline(self) -> int | None:
        """When something must be done if nobody has acted."""
        if self.clocks and (running := self.to_act):
            return self.last.at + min(map(self.clocks.__getitem__, running))
        return self.seating_deadline if self.status == "seating" else None

    def clocks_at(self, at: int) -> tuple[int, ...]:
        spent, running = at - self.last.at, self.to_act
        return tuple([left - spent if seat in running else left for seat, left in enumerate(self.clocks)])

    def seat_of(self, player: str) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat and seat.player == player:
                return number
        return None

    def seat_shown_to(self, player: str) -> int | None:
        """As `seat_of`, but a seat that was only held counts too once its tournament has closed the table.

        So a client that comes to sit down finds that it has a seat, and that the match is over.
        """
        if player and self.result and self.result.closed and player in self.terms.reserved:
            return self.terms.reserved.index(player)
        return self.seat_of(player)

    def forfeit_places(self) -> tuple[int, ...] | None:
        """The places if seating closed now: the absent forfeit only where every seat was held for someone."""
        present = len(self.nonces)
        if not present or not self.terms.reserved or not all(self.terms.reserved):
            return None
        return tuple(1 if seat else present + 1 for seat in self.seats)
