"""The standings of teams and of categories, and who won each."""

from collections import defaultdict

from fairtable_api.tournaments import teams as api
from fairtable_api.tournaments.responses import Named
from fairtable_pairing.team_standings import fair_count, ranks_among, team_standings
from fairtable_pairing.teams import headcount
from fairtable_tournament_log.events.entries import MOST_ENTRANTS
from fairtable_tournament_log.state import Tournament
from fairtable_tournament_log.team_names import key_of
from fairtable_tournaments.settings_io import points
from fairtable_tournaments.standings_cache import Scoreboard
from fairtable_tournaments.views.boards import named

MOST_CATEGORIES = 100
"""That are listed. A roster's column of birth dates would otherwise put a thousand into every page of standings."""
_EXPECTED = ("invited", "entered", "ready")


def teams(
    tournament: Tournament, scores: Scoreboard, offset: int = 0, limit: int = MOST_ENTRANTS, most: int = MOST_ENTRANTS
) -> api.TeamStandings:
    """The first stage's points count, since everybody plays in it. Before the start, these are the line-ups."""
    sheet, entrants = scores.sheet, tournament.entrants
    if scores.rows:
        ranks = {number: row.rank for number, row in scores.rows.items() if number in entrants}
    else:
        ranks = {number: 1 for number, entrant in entrants.items() if tournament.status_of(entrant) in _EXPECTED}
    earned = dict.fromkeys(ranks, 0) | {number: row.points for number, row in scores.of_stage(1).rows.items()}
    names = {number: team for number in ranks if (team := entrants[number].team)}
    best = tournament.settings.team_best or fair_count(sheet, headcount(ranks, names).values())
    table = team_standings(names, earned, ranks, best, sheet.disqualified)
    if not scores.rows:
        table.sort(key=lambda row: key_of(row.team))
    shown = [
        api.TeamStanding(
            name=row.team,
            rank=row.rank if scores.rows else None,
            points=points(row.points),
            size=len(row.members),
            counted=row.counted,
            members=[
                api.TeamMember(
                    **named(tournament, number),
                    points=points(earned[number]),
                    rank=ranks[number] if scores.rows else None,
                    counts=place < row.counted,
                )
                for place, number in enumerate(row.members[:most])
            ],
        )
        for row in table[offset:][:limit]
    ]
    return api.TeamStandings(final=tournament.status == "final", best=best, total=len(table), teams=shown)


def category_ranks(tournament: Tournament, scores: Scoreboard) -> dict[str, dict[int, int]]:
    """By category, in the order of their names, each member's rank in it."""
    members = defaultdict(list)
    for number in scores.rows:
        for name in tournament.entrants[number].categories if number in tournament.entrants else ():
            members[name].append(number)
    ranks = {number: row.rank for number, row in scores.rows.items()} if members else {}
    return {name: ranks_among(members[name], ranks) for name in sorted(members, key=key_of)}


def listed_categories(ranks: dict[str, dict[int, int]]) -> list[str]:
    largest = set(sorted(ranks, key=lambda name: -len(ranks[name]))[:MOST_CATEGORIES])
    return [name for name in ranks if name in largest]


def categories(tournament: Tournament, scores: Scoreboard, *, only_winners: bool = False) -> list[api.CategoryStanding]:
    ranks = category_ranks(tournament, scores)
    return [
        api.CategoryStanding(
            name=name,
            size=len(ranks[name]),
            members=[
                api.CategoryMember(
                    **named(tournament, number),
                    rank=rank,
                    overall_rank=scores.rows[number].rank,
                    points=points(scores.rows[number].points),
                )
                for number, rank in ranks[name].items()
                if not only_winners or _wins(tournament, number, rank)
            ],
        )
        for name in listed_categories(ranks)
    ]


def winners(tournament: Tournament, scores: Scoreboard) -> api.Winners:
    return api.Winners(
        final=tournament.status == "final",
        overall=[Named(**named(tournament, n)) for n, row in scores.rows.items() if _wins(tournament, n, row.rank)],
        teams=[team.name for team in teams(tournament, scores, most=0).teams if team.rank == 1 and team.counted],
        categories=categories(tournament, scores, only_winners=True),
    )


def _wins(tournament: Tournament, number: int, rank: int) -> bool:
    return rank == 1 and number in tournament.entrants and tournament.entrants[number].out != "disqualified"
