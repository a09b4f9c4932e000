"""The score sheet: all that a pairing or a table of standings may depend on."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Format = Literal["swiss", "round_robin", "knockout", "double_knockout", "arena"]
ByeKind = Literal["pairing", "requested"]

POINT = 1200
"""Scores are whole numbers of these. A hundredth of a point can then be split among two, three or four."""
DUTCH_VERSION, TIEBREAK_VERSION = 2, 2
"""The latest."""


@dataclass(frozen=True, slots=True)
class Scoring:
    places: Mapping[int, tuple[int, ...]]
    """By the number who played, what each place earns. Those who tie split the places that they cover."""
    forfeit_win: int
    bye: int
    requested_bye: int
    no_show: int = 0
    draw: int | None = None
    """What a drawn duel earns, if not half of a win and a loss together. Only a TRF from elsewhere says so."""


DUEL_SCORING = Scoring({2: (POINT, 0)}, forfeit_win=POINT, bye=POINT, requested_bye=POINT // 2)
RACE_SCORING = Scoring(
    {len(row): tuple(points * POINT for points in row) for row in ((5, 1), (5, 3, 1), (5, 3, 2, 1))},
    forfeit_win=5 * POINT,
    bye=3 * POINT,
    requested_bye=3 * POINT,
)


@dataclass(frozen=True, slots=True)
class Plan:
    format: Format
    seats: int
    """At a full table: 2 for a duel, 4 for a race."""
    scoring: Scoring
    rounds: int = 0
    """Of a Swiss."""
    cycles: int = 1
    """Of a round robin."""
    best_of: int = 1
    """Games in each tie of a knockout of duels."""
    dutch_version: int = DUTCH_VERSION
    """1 is FIDE's Dutch system until January 2026, and 2 the one since."""
    tiebreak_version: int = TIEBREAK_VERSION
    """From 2, direct encounter is applied again to those whom it leaves level."""
    groups: int = 1
    """Of a round robin. `groups.group_count` fits it to the field."""
    third_place: bool = False
    """In a single knockout of duels, the losers of the semi-finals meet beside the final."""
    final_best_of: int = 0
    """Games in the final of a knockout of duels. With 0, it has as many as any other tie."""
    sizes: tuple[int, ...] = ()
    """Those of the tables, unless they are the duel's or the race's. Only a Swiss and an arena can have others."""

    @property
    def fewest(self) -> int:
        """At a table."""
        return min(self.sizes, default=2)


@dataclass(frozen=True, slots=True)
class Game:
    round: int
    seats: tuple[int, ...]
    """The entrants. Seat 0 moves first, and is white to FIDE."""
    places: tuple[int | None, ...] | None = None
    """None until it is over. Then a place for each seat that came, among those that came, and None for the absent.

    So (1, None) is a forfeit, (None, None) a double one, and (2, None, 1, 2) a race of three.
    """
    slot: str = ""
    """The tie of a bracket that it belongs to."""
    annulled: bool = False
    """It is over, earns nothing and decides nothing, whatever its places. A bracket plays it again."""
    points: tuple[int, ...] | None = None
    """By seat, where a TRF gives other points than the places earn, such as ½-0."""


@dataclass(frozen=True, slots=True)
class Bye:
    round: int
    entrant: int
    kind: ByeKind
    points: int | None = None
    """Where a TRF gives other points than its kind earns."""


@dataclass(frozen=True, slots=True)
class Sheet:
    plan: Plan
    entrants: tuple[int, ...]
    """Any distinct numbers, the top seed first and late entrants last. A start number is a place here, from 1."""
    rounds: int = 0
    """How many have been published. Whoever has neither a game nor a bye in one was absent from it."""
    games: tuple[Game, ...] = ()
    """In the order of their rounds and boards."""
    byes: tuple[Bye, ...] = ()
    withdrawn: frozenset[int] = frozenset()
    """Those who are not to be paired now, the disqualified among them. They may be reinstated later."""
    disqualified: frozenset[int] = frozenset()
    teams: Mapping[int, str] = field(default_factory=dict)
    """By entrant, the team of each who has one. Empty unless team-mates are to be kept apart."""


@dataclass(frozen=True, slots=True)
class PairingRequest:
    """What is asked of the next pairing, beyond the sheet."""

    seed: int
    resting: frozenset[int] = frozenset()
    """In a Swiss, those who asked for a bye. In an arena, those who have only just finished a game."""
    overdue: frozenset[int] = frozenset()
    """In an arena, those who have waited long enough to take a rematch or a small table."""


@dataclass(frozen=True, slots=True)
class Board:
    seats: tuple[int, ...]
    slot: str = ""


@dataclass(frozen=True, slots=True)
class Pairing:
    algorithm: str
    """A name and a version, such as `dutch/1`. A version's answers never change."""
    boards: tuple[Board, ...]
    byes: tuple[Bye, ...] = ()
    walkovers: tuple[Game, ...] = ()
    """Games that a schedule holds but that need no table, because someone has withdrawn. They have their places."""
    rematches: int = 0
    """How many pairs meet again in a Swiss, because nothing better was left."""

    @property
    def tables(self) -> list[list[int]]:
        """Each board's players, and then whoever is left over for the bye, as a table of one."""
        return [list(board.seats) for board in self.boards] + [[b.entrant] for b in self.byes if b.kind == "pairing"]
