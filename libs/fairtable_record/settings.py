"""What a table was opened with, as its `created` event says."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from fairtable_record.errors import Unsound, hex_bytes, optional, quoted, required, unknown_version
from fairtable_record.guarded_rules import guarded
from fairtable_rules import Rules, rules_for
from fairtable_rules.registry import without_version

FORMAT = 1
LOOK = re.compile("[a-z0-9-]{1,32}")


def look_in(data: dict[str, Any]) -> str | None:
    """A look changes no rule, so an odd one is passed over and the record stays sound."""
    look = data.get("look")
    return look if isinstance(look, str) and LOOK.fullmatch(look) else None


@dataclass(frozen=True, slots=True)
class Clock:
    """In milliseconds: a bank with an increment, or else a time for each decision."""

    initial: int = 0
    increment: int = 0
    per_move: int = 0

    @classmethod
    def read(cls, data: dict[str, Any]) -> Clock:
        if "per_move" in data:
            clock = cls(per_move=required(data, "per_move", int))
        else:
            clock = cls(required(data, "initial", int), required(data, "increment", int))
        if clock.at_start <= 0 or clock.increment < 0 or data != clock.written():
            raise Unsound(f"{quoted(data)} is not a clock")
        return clock

    @property
    def at_start(self) -> int:
        return self.per_move or self.initial

    def written(self) -> dict[str, int]:
        if self.per_move:
            return {"per_move": self.per_move}
        return {"initial": self.initial, "increment": self.increment}


@dataclass(frozen=True, slots=True)
class MatchSettings:
    rules: Rules[Any]
    seats: int
    options: dict[str, Any]
    clock: Clock | None
    rated: bool
    commitment: str | None
    private: bool
    spectator_delay: int
    seating: int
    reserved: tuple[str | None, ...]
    """Empty if no seat is held."""
    look: str | None = None
    creator: str | None = None
    """The id of the player who opened the table, unless a service did."""
    tournament: str | None = None
    round: int | None = None

    @classmethod
    def read(cls, data: dict[str, Any]) -> MatchSettings:
        if required(data, "format", int) != FORMAT:
            raise unknown_version(f"format {data['format']}")
        rules = rules_for(required(data, "rules", str))
        if data["rules"] != rules.id:
            raise Unsound(f"`rules` must name a version, such as {rules.id}")
        seats = required(data, "seats", int)
        written_clock = optional(data, "clock", dict)
        clock = None if written_clock is None else Clock.read(written_clock)
        if clock and clock.initial and not rules.time_bank:
            raise Unsound(f"{rules.title} is not played with a bank of time")
        reserved = tuple(optional(data, "reserved", list) or ())
        if len(reserved) not in (0, seats) or not all(isinstance(who, str | None) for who in reserved):
            raise Unsound("`reserved` must hold a player or null for each seat")
        delay, seating = (optional(data, name, int) or 0 for name in ("spectator_delay", "seating"))
        if min(delay, seating) < 0:
            raise Unsound("`spectator_delay` and `seating` cannot be negative")
        creator = data["creator"].get("player") if isinstance(data.get("creator"), dict) else None
        return cls(
            rules=guarded(rules, seats),
            seats=seats,
            options=required(data, "options", dict),
            clock=clock,
            rated=required(data, "rated", bool),
            commitment=hex_bytes(data, "commitment", 32) if rules.chance else None,
            private=optional(data, "private", bool) or False,
            spectator_delay=delay,
            seating=seating,
            reserved=reserved,
            look=look_in(data),
            creator=creator if isinstance(creator, str) else None,
            tournament=optional(data, "tournament", str),
            round=optional(data, "round", int),
        )

    def can_go_on_with(self, present: int) -> bool:
        """Whether so many, who came when others did not, play at a smaller table. One alone wins by forfeit."""
        return present > 1 and present in self.rules.seat_counts

    @property
    def game(self) -> str:
        return without_version(self.rules.id)
