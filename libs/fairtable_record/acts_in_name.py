"""What a file puts down to one seat or one entrant, by the key that signed it.

A seat or an entry that passes to another player's id stays one here. That it passed is the host's word, and the host
could otherwise pass a seat to an id of its own, and resign with that.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from fairtable_record.errors import KeyNotFound, quoted
from fairtable_record.event import Event
from fairtable_record.fingerprints import names_key
from fairtable_record.signer_runs import is_players_own

NOUNS = {"acted": "move", "resigned": "resignation"}
_IMPOSED = {"acted": "by_clock", "timed_out": "timed_out", "resigned": "put_out", "reassigned": "reassigned"}


class Place(NamedTuple):
    match: str | None
    """None in a tournament's log."""
    seq: int


class Tally(NamedTuple):
    first: Place
    total: int


@dataclass(slots=True)
class ActsInName:
    name: str
    keys: dict[str, Place] = field(default_factory=dict)
    """Each key that signed, even if only to sit down, and where it first did."""
    moves: dict[tuple[str | None, str], Tally] = field(default_factory=dict)
    """Actions and resignations, by the key that signed them, if any, and by their type."""
    imposed: dict[str, Tally] = field(default_factory=dict)
    """What no player signs, by the code of its statement."""
    entry_keys: set[str] = field(default_factory=set)
    receipted_keys: set[str] = field(default_factory=set)
    """Those that signed an event for which the reader holds a receipt."""

    def note(self, event: Event) -> None:
        place, signer = Place(event.match, event.seq), event.data.get("signer")
        if not is_players_own(event):
            if code := _IMPOSED.get(event.type):
                self.impose(code, place)
            return
        if signer:
            self.keys.setdefault(signer, place)
        if event.type != "seated":
            self.moves[signer, event.type] = _added(self.moves.get((signer, event.type)), Tally(place, 1))

    def impose(self, code: str, place: Place) -> None:
        self.imposed[code] = _added(self.imposed.get(code), Tally(place, 1))

    def extend(self, later: ActsInName) -> None:
        for key, place in later.keys.items():
            self.keys.setdefault(key, place)
        self.moves |= {kind: _added(self.moves.get(kind), tally) for kind, tally in later.moves.items()}
        self.imposed |= {code: _added(self.imposed.get(code), tally) for code, tally in later.imposed.items()}
        self.entry_keys |= later.entry_keys
        self.receipted_keys |= later.receipted_keys

    @property
    def first_unsigned(self) -> Place | None:
        return next((tally.first for (signer, _), tally in self.moves.items() if not signer), None)

    def used(self, written: Collection[str]) -> set[str]:
        """Those of its keys that are among some keys or fingerprints."""
        return {key for key in (*self.keys, *self.entry_keys) if any(names_key(each, key) for each in written)}

    def not_signed_by(self, keys: Collection[str]) -> list[tuple[str, Tally]]:
        """Each with its type, the earliest first."""
        return [(type, tally) for (signer, type), tally in self.moves.items() if signer not in keys]


def first_move_by_others(everyone: Iterable[ActsInName], signers: Collection[str]) -> tuple[Place, str] | None:
    """The first move that none of the keys signed, by somebody who used one of them, and the fault in words."""
    theirs = [(acts, used) for acts in everyone if (used := acts.used(signers))]
    if not theirs:
        raise KeyNotFound("no player in it has used any of the keys given")
    found = [(tally.first, acts.name, type) for acts, used in theirs for type, tally in acts.not_signed_by(used)[:1]]
    if not found:
        return None
    place, name, type = min(found)
    return place, f"this {NOUNS[type]} is in the name of {quoted(name)}, and none of the keys given signed it"


def _added(earlier: Tally | None, later: Tally) -> Tally:
    return Tally(earlier.first, earlier.total + later.total) if earlier else later
