"""What a tournament is played under. Durations are in milliseconds, and scores in `POINT`s."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, cast, get_args

from fairtable_pairing.scoresheet import DUEL_SCORING, POINT, RACE_SCORING, Format, Plan, Scoring
from fairtable_record import Clock, Unsound
from fairtable_record.errors import quoted, required
from fairtable_rules import Rules, rules_for

DAY = 24 * 3600 * 1000
AMENDABLE_IN_PLAY = {"name", "rounds", "pacing", "rest", "seating", "entry", "late_entry", "byes", "scoring"}
_AWARDS = ("forfeit_win", "bye", "requested_bye", "no_show")


@dataclass(frozen=True, slots=True)
class TournamentSettings:
    name: str
    rules: Rules[Any]
    options: dict[str, Any]
    clock: Clock
    plan: Plan
    duration: int
    starts_at: int
    """0 if a director starts it."""
    entry: str
    check_in: bool
    late_entry: bool
    byes: int
    pacing: str
    rest: int
    seating: int
    spectator_delay: int
    private: bool
    bots: bool
    commentary: bool

    @classmethod
    def read(cls, data: dict[str, Any]) -> TournamentSettings:
        rules, options = rules_for(required(data, "rules", str)), required(data, "options", dict)
        seats, clock = max(rules.seat_counts), Clock.read(required(data, "clock", dict))
        rules.start(seats, options)
        if clock.initial and not rules.time_bank:
            raise Unsound(f"{rules.title} gives a time for each decision, never a bank")
        plan = Plan(
            format=cast(Format, _one_of(data, "format", *get_args(Format))),
            seats=seats,
            scoring=_scoring(required(data, "scoring", dict), rules),
            rounds=_within(data, "rounds", 1, 30),
            cycles=_within(data, "cycles", 1, 2),
            best_of=_within(data, "best_of", 1, 9),
        )
        if seats > 2 and (plan.format in ("round_robin", "double_knockout") or plan.best_of > 1):
            raise Unsound(f"{rules.title} is played as a Swiss, an arena, or a knockout of single races")
        return cls(
            name=required(data, "name", str),
            rules=rules,
            options=options,
            clock=clock,
            plan=plan,
            duration=_within(data, "duration", 1, DAY),
            starts_at=_within(data, "starts_at", 0, 2**43),
            entry=_one_of(data, "entry", "open", "invite"),
            check_in=required(data, "check_in", bool),
            late_entry=required(data, "late_entry", bool),
            byes=_within(data, "byes", 0, 30),
            pacing=_one_of(data, "pacing", "automatic", "manual"),
            rest=_within(data, "rest", 0, 7 * DAY),
            seating=_within(data, "seating", 1, 7 * DAY),
            spectator_delay=_within(data, "spectator_delay", 0, DAY),
            private=required(data, "private", bool),
            bots=required(data, "bots", bool),
            commentary=required(data, "commentary", bool),
        )

    @property
    def game(self) -> str:
        return self.rules.id.partition("/")[0]

    @property
    def arena(self) -> bool:
        return self.plan.format == "arena"

    @property
    def knockout(self) -> bool:
        return self.plan.format in ("knockout", "double_knockout")

    @property
    def fluid(self) -> bool:
        """Whether players can come and go: a schedule or a bracket is drawn for those who start."""
        return self.plan.format in ("swiss", "arena")


def default_settings(rules: Rules[Any], format: str) -> dict[str, Any]:
    scoring = DUEL_SCORING if max(rules.seat_counts) == 2 else RACE_SCORING
    return {
        "rules": rules.id,
        "format": format,
        "options": {},
        "clock": {"initial": 300_000, "increment": 3000} if rules.time_bank else {"per_move": 60_000},
        "rounds": 5,
        "cycles": 1,
        "best_of": 1,
        "duration": 3_600_000,
        "starts_at": 0,
        "entry": "open",
        "check_in": False,
        "late_entry": True,
        "byes": 1,
        "pacing": "automatic",
        "rest": 5000 if format == "arena" else 30_000,
        "seating": 120_000,
        "scoring": {"places": [list(row) for row in scoring.places.values()]}
        | {award: getattr(scoring, award) for award in _AWARDS},
        "spectator_delay": 0,
        "private": False,
        "bots": False,
        "commentary": False,
    }


def _scoring(data: dict[str, Any], rules: Rules[Any]) -> Scoring:
    rows = required(data, "places", list)
    if not all(isinstance(row, list) for row in rows) or sorted(map(len, rows)) != sorted(rules.seat_counts):
        raise Unsound(f"the scoring needs one row of places for each size of table: {rules.seat_counts}")
    awards = {award: required(data, award, int) for award in _AWARDS}
    for score in (*awards.values(), *(score for row in rows for score in row)):
        if type(score) is not int or not 0 <= score <= 100 * POINT or score % (POINT // 100):
            raise Unsound("a score is from 0 to 100, in whole hundredths")
    if any(row != sorted(row, reverse=True) or row[0] == row[-1] for row in rows):
        raise Unsound("no place may earn more than the one above it, and the first must earn more than the last")
    return Scoring({len(row): tuple(row) for row in rows}, **awards)


def _within(data: dict[str, Any], name: str, least: int, most: int) -> int:
    if not least <= (value := required(data, name, int)) <= most:
        raise Unsound(f"`{name}` must be from {least} to {most}, not {value}")
    return value


def _one_of(data: dict[str, Any], name: str, *choices: str) -> str:
    if (value := required(data, name, str)) not in choices:
        raise Unsound(f"`{name}` must be one of {', '.join(choices)}, not {quoted(value)}")
    return value
