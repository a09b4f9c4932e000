"""From a score sheet to the next round's tables, whatever the format."""

from fairtable_pairing.formats.arena import ARENA, pair_arena
from fairtable_pairing.formats.knockout import KNOCKOUT, pair_knockout
from fairtable_pairing.formats.round_robin import BERGER, pair_berger, rounds_in_cycle
from fairtable_pairing.formats.swiss import DUTCH, MATCHING, TABLES, pair_swiss
from fairtable_pairing.history import active
from fairtable_pairing.scoresheet import Pairing, PairingRequest, Sheet

ALGORITHMS = frozenset({ARENA, BERGER, DUTCH, KNOCKOUT, MATCHING, TABLES})
"""The versions whose pairings this release can repeat."""


def pair(sheet: Sheet, call: PairingRequest) -> Pairing | None:
    """Round `sheet.rounds + 1`, or None if the event is over. Only an arena may have games still running."""
    plan = sheet.plan
    if plan.seats > 2 and plan.format in ("round_robin", "double_knockout"):
        raise ValueError(f"a {plan.format.replace('_', ' ')} is for games of two; choose a Swiss, arena or knockout")
    if plan.format == "arena":
        return pair_arena(sheet, call)
    if (rounds := planned_rounds(sheet)) is None:
        return pair_knockout(sheet)
    if sheet.rounds >= rounds or len(active(sheet)) < 2:
        return None
    return pair_swiss(sheet, call) if plan.format == "swiss" else pair_berger(sheet)


def planned_rounds(sheet: Sheet) -> int | None:
    """None for an arena or a knockout, whose length depends on the play."""
    if sheet.plan.format == "swiss":
        return sheet.plan.rounds
    if sheet.plan.format == "round_robin":
        return rounds_in_cycle(len(sheet.entrants)) * sheet.plan.cycles
    return None
