"""How those who come through from groups are seeded for the next stage."""

from collections.abc import Sequence

from fairtable_pairing.formats.knockout_bracket import draw_of
from fairtable_pairing.formats.knockout_seeding import paths_to_the_final
from fairtable_pairing.groups import group_count, group_names, snake
from fairtable_pairing.scoresheet import Plan, Sheet
from fairtable_pairing.spread import Path, spread


def seed_qualifiers(sheet: Sheet, qualifiers: Sequence[int], plan: Plan) -> list[int]:
    """The seeds of a stage with `plan`, so that those who shared a group on `sheet` meet as late as they can.

    `qualifiers` are in the order of the standings. The winners keep their seeds, the runners-up change places only
    with each other, and so on. If `sheet` has no groups, nobody moves.
    """
    if not (names := group_names(sheet)):
        return list(qualifiers)
    tiers: list[dict[str, int]] = []
    for entrant in qualifiers:
        if not tiers or names[entrant] in tiers[-1]:
            tiers.append({})
        tiers[-1][names[entrant]] = entrant
    return spread(([*tier.values()] for tier in tiers), names, _paths(plan, len(qualifiers)))


def _paths(plan: Plan, players: int) -> Sequence[Path]:
    if draw := draw_of(plan.format, plan.seats, players):
        return paths_to_the_final(draw)[:players]
    return [(group,) for group in snake(players, group_count(plan, players))]
