"""The formats of tournament. `pair` gives the next round in any of them."""

from collections.abc import Mapping

from fairtable_pairing.formats.arena import ARENA, ARENA_APART, SIZED_ARENA, Arena
from fairtable_pairing.formats.interface import TournamentFormat
from fairtable_pairing.formats.knockout import KNOCKOUT, KNOCKOUT_2, DoubleKnockout, Knockout
from fairtable_pairing.formats.round_robin import BERGER, GROUPS, RACE_SCHEDULE, RoundRobin
from fairtable_pairing.formats.swiss import APART, DUTCH_1, DUTCH_2, MATCHING, SIZED_TABLES, TABLES, Swiss
from fairtable_pairing.formats.team_match import TEAM_MATCH
from fairtable_pairing.scoresheet import Format, Pairing, PairingRequest, Sheet

FORMATS: Mapping[Format, TournamentFormat] = {
    "swiss": Swiss(),
    "round_robin": RoundRobin(),
    "knockout": Knockout(),
    "double_knockout": DoubleKnockout(),
    "arena": Arena(),
}
ALGORITHMS = frozenset(
    {
        ARENA,
        BERGER,
        DUTCH_1,
        DUTCH_2,
        GROUPS,
        KNOCKOUT,
        KNOCKOUT_2,
        MATCHING,
        RACE_SCHEDULE,
        SIZED_ARENA,
        SIZED_TABLES,
        TABLES,
        *APART.values(),
        ARENA_APART,
        TEAM_MATCH,
    }
)
"""The versions whose pairings this release can repeat: `dutch/1` only where py4swiss is installed."""


def format_of(sheet: Sheet) -> TournamentFormat:
    return FORMATS[sheet.plan.format]


def pair(sheet: Sheet, call: PairingRequest) -> Pairing | None:
    """Round `sheet.rounds + 1`, or None if the tournament is over. Only an arena may have games still running."""
    plan, format = sheet.plan, format_of(sheet)
    if plan.seats > 2 and not format.traits.races:
        raise ValueError(f"a {plan.format.replace('_', ' ')} is for games of two; choose another format")
    return None if format.is_over(sheet) else format.pair(sheet, call)


def planned_rounds(sheet: Sheet) -> int | None:
    """None for an arena or a knockout, whose length depends on the play."""
    return format_of(sheet).planned_rounds(sheet)
