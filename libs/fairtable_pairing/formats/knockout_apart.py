"""Seeding a bracket so that team-mates do not meet in its first round."""

from collections.abc import Collection, Sequence

from fairtable_pairing.formats.knockout_bracket import draw_of
from fairtable_pairing.scoresheet import Plan
from fairtable_pairing.seating_apart import part_team_mates
from fairtable_pairing.teams import Teams


def seeded_apart(plan: Plan, seeding: Sequence[int], teams: Teams, fixed: Collection[int] = ()) -> list[int]:
    """Only players of like strength change seeds: the second-best of two tables, or their third-best, and so on.

    So the best seed of each table stays, and so does every bye. Those who are `fixed` stay too.
    """
    draw = draw_of(plan.format, plan.seats, len(seeding))
    firsts = (sorted(s.index for s in tie.sources if s.slot is None and s.index < len(seeding)) for tie in draw)
    seeds = sorted(table for table in firsts if len(table) > 1)
    tables = [[seeding[seed] for seed in table] for table in seeds]

    def cost(table: list[int], seat: int, other_table: list[int], other_seat: int) -> tuple[int, ...] | None:
        free = table[seat] not in fixed and other_table[other_seat] not in fixed
        return (-seat,) if free and seat == other_seat > 0 else None

    part_team_mates(tables, range(len(tables)), teams, cost)
    moved = {seed: one for both in zip(seeds, tables, strict=True) for seed, one in zip(*both, strict=True)}
    return [moved.get(seed, one) for seed, one in enumerate(seeding)]
