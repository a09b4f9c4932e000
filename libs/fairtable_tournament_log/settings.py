"""A tournament's settings. Durations are in milliseconds, and scores in `POINT`s.

Each plain setting is declared once, in `TournamentSettings`. The HTTP models and the page's form follow from that.
"""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple, get_args

from fairtable_pairing.formats import FORMATS
from fairtable_pairing.formats.interface import Traits
from fairtable_pairing.scoresheet import (
    DUEL_SCORING,
    DUTCH_VERSION,
    POINT,
    RACE_SCORING,
    TIEBREAK_VERSION,
    Format,
    Plan,
    Scoring,
)
from fairtable_record import Clock, Unsound
from fairtable_record.errors import quoted, required
from fairtable_rules import Rules, rules_for

DAY = 24 * 3600 * 1000
AWARDS = ("forfeit_win", "bye", "requested_bye", "no_show")


class Setting(NamedTuple):
    default: bool | int | str
    about: str
    """For the API's description."""
    choices: tuple[str, ...] = ()
    within: tuple[int, int] = (0, 0)
    duration: bool = False
    fixed: bool = False
    """It cannot be changed while a round stands."""
    needs: str = ""
    """It applies only to formats with this trait, or with this as their `length`."""

    def read(self, data: dict[str, Any], name: str) -> Any:
        if name not in data and name not in FIRST_SETTINGS:
            return self.default
        value, (least, most) = required(data, name, type(self.default)), self.within
        if self.choices and value not in self.choices:
            raise Unsound(f"`{name}` must be one of {', '.join(self.choices)}, not {quoted(value)}")
        if type(value) is int and not least <= value <= most:
            raise Unsound(f"`{name}` must be from {least} to {most}, not {value}")
        return value


def setting(default: bool | int | str, about: str, **details: Any) -> Any:
    return field(metadata={"setting": Setting(default, about, **details)})


class Versions(NamedTuple):
    """Of FIDE's rules. A tournament keeps those that it was created with, and a log that names none has the first."""

    dutch: int = 1
    tiebreaks: int = 1

    @classmethod
    def read(cls, data: dict[str, Any]) -> Versions:
        if "versions" not in data:
            return cls()
        versions = cls(*(required(required(data, "versions", dict), name, int) for name in cls._fields))
        # A later pairing only goes unrepeated, but standings cannot be given without their tie-breaks.
        if min(versions) < 1 or versions.tiebreaks > TIEBREAK_VERSION:
            raise Unsound(f"the versions {versions._asdict()} are not known; a newer fairtable may read them")
        return versions


@dataclass(frozen=True, slots=True)
class TournamentSettings:
    name: str
    rules: Rules[Any]
    options: dict[str, Any]
    clock: Clock
    scoring: Scoring
    format: Format = setting(
        "swiss", "Races have no round robin or double knockout.", choices=get_args(Format), fixed=True
    )
    rounds: int = setting(5, "Of a Swiss.", within=(1, 30), needs="rounds")
    cycles: int = setting(1, "Of a round robin.", within=(1, 2), needs="cycles")
    best_of: int = setting(1, "Games in each tie of a knockout of duels.", within=(1, 9), needs="best_of", fixed=True)
    duration: int = setting(3_600_000, "Of an arena.", within=(1, DAY), duration=True, needs="duration")
    starts_at: int = setting(0, "Milliseconds since 1970. With 0, a director starts it.", within=(0, 2**43))
    entry: Literal["open", "invite"] = setting(
        "open", "With `invite`, only a personal link admits a player.", choices=("open", "invite")
    )
    pacing: Literal["automatic", "manual"] = setting(
        "automatic",
        "With `manual`, a director pairs, reviews and publishes each round. An arena is automatic.",
        choices=("automatic", "manual"),
        needs="in_rounds",
    )
    in_person: bool = setting(False, "Everyone plays on real boards, and a director or arbiter enters the results.")
    rated: bool = setting(True, "It is rated only if its organiser is approved, too.", fixed=True)
    check_in: bool = setting(False, "Only those who have checked in are paired.")
    late_entry: bool = setting(True, "Into a running Swiss or arena.", needs="open_field")
    private: bool = setting(False, "It is unlisted, and so are its matches.")
    bots: bool = setting(False, "Bot accounts may enter.")
    commentary: bool = setting(False, "Its commentators see every hand of a race's finished rounds.")
    rest: int = setting(30_000, "Between rounds; 5 in an arena.", within=(0, 7 * DAY), duration=True)
    seating: int = setting(120_000, "To sit down or forfeit.", within=(1, 7 * DAY), duration=True)
    byes: int = setting(1, "How many a player may ask for in a Swiss.", within=(0, 30), needs="byes")
    spectator_delay: int = setting(0, "How far spectators are kept behind.", within=(0, DAY), duration=True)
    versions: Versions = field(default_factory=Versions)

    @classmethod
    def read(cls, data: dict[str, Any]) -> TournamentSettings:
        rules, options = rules_for(required(data, "rules", str)), required(data, "options", dict)
        seats, clock = max(rules.seat_counts), Clock.read(required(data, "clock", dict))
        rules.start(seats, options)
        if clock.initial and not rules.time_bank:
            raise Unsound(f"{rules.title} gives a time for each decision, never a bank")
        plain = {name: declared.read(data, name) for name, declared in SETTINGS.items()}
        scoring = _scoring(required(data, "scoring", dict), rules)
        settings = cls(
            required(data, "name", str), rules, options, clock, scoring, **plain, versions=Versions.read(data)
        )
        if seats > 2 and (not settings.traits.races or settings.best_of > 1):
            raise Unsound(f"{rules.title} is played as a Swiss, an arena, or a knockout of single races")
        return settings

    @property
    def game(self) -> str:
        return self.rules.id.partition("/")[0]

    @property
    def plan(self) -> Plan:
        seats = max(self.rules.seat_counts)
        return Plan(self.format, seats, self.scoring, self.rounds, self.cycles, self.best_of, *self.versions)

    @property
    def traits(self) -> Traits:
        return FORMATS[self.format].traits

    # Earlier names, kept for programs that read a verified tournament.
    arena = property(lambda self: not self.traits.in_rounds)
    knockout = property(lambda self: self.traits.bracket)
    fluid = property(lambda self: self.traits.open_field)


SETTINGS: dict[str, Setting] = {f.name: f.metadata["setting"] for f in fields(TournamentSettings) if f.metadata}
# The first release wrote all of these. A setting that came later has its default in a log that lacks it.
FIRST_SETTINGS = {
    *("format", "rounds", "cycles", "best_of", "duration", "starts_at", "entry", "pacing", "check_in"),
    *("late_entry", "private", "bots", "commentary", "rest", "seating", "byes", "spectator_delay"),
}


def default_settings(rules: Rules[Any], format: Format) -> dict[str, Any]:
    """As the log writes them."""
    scoring = DUEL_SCORING if max(rules.seat_counts) == 2 else RACE_SCORING
    return {name: declared.default for name, declared in SETTINGS.items()} | {
        "rules": rules.id,
        "format": format,
        "versions": Versions(DUTCH_VERSION, TIEBREAK_VERSION)._asdict(),
        "options": {},
        "clock": {"initial": 300_000, "increment": 3000} if rules.time_bank else {"per_move": 60_000},
        "scoring": {"places": [list(row) for row in scoring.places.values()]}
        | {award: getattr(scoring, award) for award in AWARDS},
        **({} if FORMATS[format].traits.in_rounds else {"rest": 5000}),
    }


def _scoring(data: dict[str, Any], rules: Rules[Any]) -> Scoring:
    rows = required(data, "places", list)
    if not all(isinstance(row, list) for row in rows) or sorted(map(len, rows)) != sorted(rules.seat_counts):
        raise Unsound(f"the scoring needs one row of places for each size of table: {rules.seat_counts}")
    awards = {award: required(data, award, int) for award in AWARDS}
    for score in (*awards.values(), *(score for row in rows for score in row)):
        if type(score) is not int or not 0 <= score <= 100 * POINT or score % (POINT // 100):
            raise Unsound("a score is from 0 to 100, in whole hundredths")
    if any(row != sorted(row, reverse=True) or row[0] == row[-1] for row in rows):
        raise Unsound("no place may earn more than the one above it, and the first must earn more than the last")
    return Scoring({len(row): tuple(row) for row in rows}, **awards)
