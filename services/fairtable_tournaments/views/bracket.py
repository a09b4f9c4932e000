"""A knockout's bracket."""

from collections import defaultdict

from fairtable_api.tournaments import responses as api
from fairtable_pairing.formats import knockout_bracket
from fairtable_pairing.formats.knockout_seeding import Source
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.settings_io import points
from fairtable_tournaments.views.boards import named, overruled
from fairtable_tournaments.views.labels import Labels


def bracket(tournament: Tournament, stage: int = 0) -> api.Bracket:
    """Only the last stage can have one, and it has none until it begins."""
    if not tournament.started_at or stage not in (0, tournament.stage.number):
        return api.Bracket(ties=[])
    plan, labels = tournament.settings.plan, Labels(tournament).ties
    seeds = {number: seed for seed, number in enumerate(tournament.stage.entrants, 1)}
    ties = {tie.slot: tie for tie in knockout_bracket.bracket(tournament.sheet)}
    draw = knockout_bracket.draw_of(plan.format, plan.seats, len(seeds), plan.third_place)
    sources = {fixture.slot: fixture.sources for fixture in draw}
    matches: dict[str, list[str]] = defaultdict(list)
    notes: dict[str, list[api.Overruled]] = defaultdict(list)
    for table in tournament.tables:
        notes[table.game.slot] += filter(None, [overruled(tournament, table)])
        matches[table.game.slot] += [table.match] if table.match else []

    def awaited(source: Source) -> api.Awaited | None:
        if source.slot is None or ties[source.slot].decided:
            return None
        return api.Awaited(
            tie=labels[source.slot].number,
            outcome="place" if plan.seats > 2 else "loser" if source.index else "winner",
            place=source.index + 1,
        )

    def contender(one: knockout_bracket.Contender, source: Source) -> api.Contender:
        return api.Contender(
            entrant=api.Named(**named(tournament, one.entrant)) if one.entrant else None,
            seed=one.entrant and seeds[one.entrant],
            source=one.source,
            waits_for=awaited(source),
            score=points(one.score),
            advances=one.advances,
        )

    return api.Bracket(
        ties=[
            api.Tie(
                **dict(labels[slot]),
                slot=slot,
                best_of=knockout_bracket.best_of(plan, draw, slot),
                decided=tie.decided,
                by_seed=tie.by_seed,
                contenders=list(map(contender, tie.contenders, sources[slot])),
                matches=matches[slot],
                overruled=notes[slot],
            )
            for slot, tie in ties.items()
        ]
    )
