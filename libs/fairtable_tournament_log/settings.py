"""A tournament's settings. Durations are in milliseconds, and scores in `POINT`s.

Each plain setting is declared once, in `TournamentSettings`. The HTTP models and the page's form follow from that.
"""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple, cast, get_args

from fairtable_pairing.formats import FORMATS
from fairtable_pairing.formats.interface import Traits
from fairtable_pairing.scoresheet import (
    DUTCH_VERSION,
    POINT,
    TIEBREAK_VERSION,
    Format,
    Plan,
    Scoring,
)
from fairtable_pairing.table_sizes import DUEL, RACE, formats_for
from fairtable_record import Clock, Unsound
from fairtable_record.errors import Unknown, list_of, quoted, required
from fairtable_record.guarded_rules import guarded
from fairtable_rules import Rules, info_for, rules_for
from fairtable_rules.messages import either
from fairtable_rules.registry import without_version
from fairtable_tournament_log.absent_rules import AbsentRules

DAY = 24 * 3600 * 1000
AWARDS = ("forfeit_win", "bye", "requested_bye", "no_show")
MOST_LATER_STAGES, MOST_ADVANCE = 4, 2000
_FORMAT_NAMES: dict[Format, str] = {
    "swiss": "a Swiss",
    "round_robin": "a round robin",
    "knockout": "a knockout",
    "double_knockout": "a double knockout",
    "arena": "an arena",
}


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
    per_stage: bool = False
    """It says how play goes, so a later stage may have its own."""
    duels: bool = False
    """It applies only to games of two."""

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
            name = f"the versions {versions._asdict()}"
            raise Unknown(f"{name} are not known; a newer fairtable may read them", "version", name)
        return versions


@dataclass(frozen=True, slots=True)
class TournamentSettings:
    name: str
    rules: Rules[Any]
    options: dict[str, Any]
    clock: Clock
    scoring: Scoring
    format: Format = setting(
        "swiss", "`GET games` lists those that suit each game.", choices=get_args(Format), fixed=True, per_stage=True
    )
    rounds: int = setting(5, "Of a Swiss.", within=(1, 30), needs="rounds", per_stage=True)
    cycles: int = setting(1, "Of a round robin.", within=(1, 4), needs="cycles", per_stage=True)
    groups: int = setting(
        1,
        "Of a round robin. There are fewer if one would lack two players, and more if one would have over 16 racers.",
        within=(1, 256),
        needs="all_play_all",
        fixed=True,
        per_stage=True,
    )
    best_of: int = setting(
        1,
        "Games in each tie of a knockout of duels.",
        within=(1, 9),
        needs="best_of",
        duels=True,
        fixed=True,
        per_stage=True,
    )
    final_best_of: int = setting(
        0,
        "Games in the final; with 0, `best_of`. It can be changed until the final begins.",
        within=(0, 9),
        needs="bracket",
        duels=True,
        per_stage=True,
    )
    third_place: bool = setting(
        False,
        "In a single knockout of duels, the losers of the semi-finals play for third place."
        " It can be changed until the final begins.",
        needs="shared_third",
        duels=True,
        per_stage=True,
    )
    duration: int = setting(3_600_000, "Of an arena.", within=(1, DAY), duration=True, needs="duration", per_stage=True)
    starts_at: int = setting(
        0, "Milliseconds since 1970. With 0, a director starts it.", within=(0, 2**43), per_stage=True
    )
    entry: Literal["open", "invite"] = setting(
        "open", "With `invite`, only a personal link admits a player.", choices=("open", "invite")
    )
    max_entrants: int = setting(0, "Those beyond it wait, and move up in order. 0 is no cap.", within=(0, 2000))
    entry_closes_at: int = setting(
        0, "Milliseconds since 1970. From then on only a director adds players. 0 is never.", within=(0, 2**43)
    )
    approval: bool = setting(False, "A director approves each player who enters by the public link.")
    accounts_only: bool = setting(False, "Guests cannot enter by the public link.")
    min_rating: int = setting(0, "To enter by the public link. 0 is no limit.", within=(0, 9999))
    max_rating: int = setting(0, "To enter by the public link. 0 is no limit.", within=(0, 9999))
    admit_unrated: bool = setting(False, "Players with no rating may enter despite `min_rating` and `max_rating`.")
    pacing: Literal["automatic", "manual"] = setting(
        "automatic",
        "With `manual`, a director pairs, reviews and publishes each round. An arena is automatic.",
        choices=("automatic", "manual"),
        needs="in_rounds",
        per_stage=True,
    )
    in_person: bool = setting(
        False, "Everyone plays on real boards, and a director or arbiter enters the results.", per_stage=True
    )
    rated: bool = setting(True, "It is rated only if its organiser is approved, too.", fixed=True)
    check_in: bool = setting(False, "Only those who have checked in are paired.")
    late_entry: bool = setting(True, "Into a running Swiss or arena.", needs="open_field")
    private: bool = setting(False, "It is unlisted, and so are its matches.")
    bots: bool = setting(False, "Bot accounts may enter.")
    commentary: bool = setting(False, "Its commentators see every hand of a match's finished rounds.")
    rest: int = setting(30_000, "Between rounds; 5 in an arena.", within=(0, 7 * DAY), duration=True, per_stage=True)
    seating: int = setting(
        120_000,
        "To sit down or forfeit; with a slow clock, a move's time.",
        within=(1, 7 * DAY),
        duration=True,
        per_stage=True,
    )
    byes: int = setting(1, "How many a player may ask for in a Swiss.", within=(0, 30), needs="byes")
    teams: Literal["mixed", "apart"] = setting(
        "mixed",
        "With `apart`, team-mates meet only when no other pairing is left.",
        choices=("mixed", "apart"),
        per_stage=True,
    )
    team_best: int = setting(
        0, "How many of a team's best players count for it. With 0, as many as the smallest team has.", within=(0, 2000)
    )
    spectator_delay: int = setting(0, "How far spectators are kept behind.", within=(0, DAY), duration=True)
    versions: Versions = field(default_factory=Versions)
    stages: tuple[TournamentSettings, ...] = ()
    """Those of each later stage, in full. Only the first stage's settings have any."""
    advance: int = 0
    """How many go through to this stage. 0 for the first."""
    own_terms: frozenset[str] = frozenset()
    """Those that a later stage does not inherit."""

    @classmethod
    def read(cls, data: dict[str, Any], absent: AbsentRules | None = None) -> TournamentSettings:
        stages = [cls._read_stage(data, absent)]
        for number, terms in enumerate(written_stages(data)[1:], 2):
            try:
                own = data["stages"][number - 2]
                stage = replace(
                    cls._read_stage(terms, absent), advance=required(own, "advance", int), own_terms=frozenset(own)
                )
                _check_follows(stages, stage)
            except Unsound as error:
                raise Unsound(f"stage {number}: {error}") from None
            stages.append(stage)
        return replace(stages[0], stages=tuple(stages[1:]))

    @classmethod
    def _read_stage(cls, data: dict[str, Any], absent: AbsentRules | None) -> TournamentSettings:
        rules = cast(Rules[Any], absent or rules_for(required(data, "rules", str)))
        options, clock = required(data, "options", dict), Clock.read(required(data, "clock", dict))
        if not (suited := formats_for(rules.seat_counts)):
            raise Unsound(f"{rules.title} is for one player, so no format of tournament suits it")
        if clock.initial and not rules.time_bank:
            raise Unsound(f"{rules.title} gives a time for each decision, never a bank")
        plain = {name: declared.read(data, name) for name, declared in SETTINGS.items()}
        if plain["format"] not in suited:
            sizes = either([str(size) for size in sorted(rules.seat_counts)])
            choices = either([_FORMAT_NAMES[format] for format in suited])
            raise Unsound(f"`format`: {rules.title} is for {sizes} players, so it is played as {choices}")
        seats = max(suited[plain["format"]])
        if not absent:
            guarded(rules, seats).start(seats, options)
        scoring = _scoring(required(data, "scoring", dict), rules)
        settings = cls(
            required(data, "name", str), rules, options, clock, scoring, **plain, versions=Versions.read(data)
        )
        if seats > 2 and max(settings.best_of, settings.final_best_of) > 1:
            raise Unsound(f"{rules.title} seats up to {seats} here, and `best_of` and `final_best_of` are for duels")
        if 0 < settings.max_rating < settings.min_rating:
            raise Unsound(f"`min_rating` is {settings.min_rating}, above the `max_rating` of {settings.max_rating}")
        return settings

    @property
    def limits_entry(self) -> bool:
        return self.max_entrants > 0 or self.approval

    @property
    def game(self) -> str:
        return without_version(self.rules.id)

    @property
    def absent_rules(self) -> AbsentRules | None:
        """Unless its game is installed."""
        return self.rules if isinstance(self.rules, AbsentRules) else None

    @property
    def table_sizes(self) -> tuple[int, ...]:
        return formats_for(self.rules.seat_counts)[self.format]

    @property
    def plan(self) -> Plan:
        sizes = self.table_sizes
        return Plan(
            self.format,
            sizes[-1],
            self.scoring,
            self.rounds,
            self.cycles,
            self.best_of,
            *self.versions,
            groups=self.groups,
            third_place=self.third_place,
            final_best_of=self.final_best_of,
            sizes=() if sizes in (DUEL, RACE) else sizes,
        )

    @property
    def has_later_schedule(self) -> bool:
        """Whether it is a round robin that version 1 of the log's rules refuses."""
        return self.cycles > 2 or (self.traits.all_play_all and self.plan.seats > 2)

    def has_arena(self, after: int = 0) -> bool:
        """After that many stages. How many rounds one takes is not known, so until it is over none can be dated."""
        return not all(stage.traits.in_rounds for stage in (self, *self.stages)[after:])

    @property
    def traits(self) -> Traits:
        return FORMATS[self.format].traits

    # Earlier names, kept for programs that read a verified tournament.
    arena = property(lambda self: not self.traits.in_rounds)
    knockout = property(lambda self: self.traits.bracket)
    fluid = property(lambda self: self.traits.open_field)


SETTINGS: dict[str, Setting] = {f.name: f.metadata["setting"] for f in fields(TournamentSettings) if f.metadata}
STAGE_TERMS = {"advance", "clock", *(name for name, declared in SETTINGS.items() if declared.per_stage)}
# The first release wrote all of these. A setting that came later has its default in a log that lacks it.
FIRST_SETTINGS = {
    *("format", "rounds", "cycles", "best_of", "duration", "starts_at", "entry", "pacing", "check_in"),
    *("late_entry", "private", "bots", "commentary", "rest", "seating", "byes", "spectator_delay"),
}


def default_settings(rules: Rules[Any], format: Format) -> dict[str, Any]:
    """As the log writes them."""
    scoring, clock = (info := info_for(rules.id)).scoring, info.clocks[0]
    return {name: declared.default for name, declared in SETTINGS.items()} | {
        "rules": rules.id,
        "format": format,
        "versions": Versions(DUTCH_VERSION, TIEBREAK_VERSION)._asdict(),
        "options": {},
        "clock": {name: seconds * 1000 for name, seconds in clock.items()},
        "scoring": {"places": [[round(points * POINT) for points in row] for row in scoring["places"]]}
        | {award: round(scoring[award] * POINT) for award in AWARDS},
        **({} if FORMATS[format].traits.in_rounds else {"rest": 5000}),
    }


def written_stages(written: dict[str, Any]) -> list[dict[str, Any]]:
    """Every stage's settings as a log would write them. A stage has those of the one before it, but for the start."""
    later = list_of(written, "stages", dict) if "stages" in written else ()
    if len(later) > MOST_LATER_STAGES:
        raise Unsound(f"at most {MOST_LATER_STAGES} stages follow the first")
    stages = [written]
    for terms in later:
        if unknown := terms.keys() - STAGE_TERMS:
            raise Unsound(f"{quoted(min(unknown))} is not a term of a stage")
        stages.append(stages[-1] | {"starts_at": 0} | terms)
    return stages


def _check_follows(earlier: list[TournamentSettings], stage: TournamentSettings) -> None:
    if earlier[-1].traits.bracket:
        raise Unsound("a knockout ends with its winner, so no stage can follow it")
    if not (least := stage.table_sizes[0]) <= stage.advance <= (most := earlier[-1].advance or MOST_ADVANCE):
        raise Unsound(f"`advance` must be from {least} to {most}, the most who play the stage before it")
    if 0 < stage.starts_at <= max(one.starts_at for one in earlier):
        raise Unsound("it must start later than the stages before it")


def _scoring(data: dict[str, Any], rules: Rules[Any]) -> Scoring:
    rows, sizes = required(data, "places", list), tuple(sorted(size for size in rules.seat_counts if size > 1))
    if not all(isinstance(row, list) for row in rows) or tuple(sorted(map(len, rows))) != sizes:
        raise Unsound(f"the scoring needs one row of places for each size of table: {sizes}")
    awards = {award: required(data, award, int) for award in AWARDS}
    for score in (*awards.values(), *(score for row in rows for score in row)):
        if type(score) is not int or not 0 <= score <= 100 * POINT or score % (POINT // 100):
            raise Unsound("a score is from 0 to 100, in whole hundredths")
    if any(row != sorted(row, reverse=True) or row[0] == row[-1] for row in rows):
        raise Unsound("no place may earn more than the one above it, and the first must earn more than the last")
    return Scoring({len(row): tuple(row) for row in rows}, **awards)
