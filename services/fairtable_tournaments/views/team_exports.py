"""What teams and categories add to the exports. A tournament that has none gets nothing."""

from typing import Any

from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.standings_cache import Scoreboard
from fairtable_tournaments.views import teams

Column = dict[int, str | int | float | None]
"""By entrant."""


def json_parts(tournament: Tournament, scores: Scoreboard) -> dict[str, Any]:
    parts: dict[str, Any] = {"teams": teams.teams(tournament, scores)} if tournament.has_teams else {}
    return parts | ({"categories": teams.categories(tournament, scores)} if tournament.has_categories else {})


def trf_parts(tournament: Tournament) -> dict[str, Any]:
    """Arguments of `write_trf`. FIDE's checker takes team lines for team matches, so a mere club is only a comment."""
    entrants, settings = tournament.entrants.items(), tournament.event_settings
    teams = {number: entrant.team for number, entrant in entrants if entrant.team}
    contest = settings.teams == "apart" or settings.team_best > 0
    notes = [] if contest else [(number, f"plays for {team}") for number, team in teams.items()]
    notes += [(number, f"is in {entrant.category}") for number, entrant in entrants if entrant.category]
    return {"teams": teams if contest else {}, "notes": notes}


def csv_columns(tournament: Tournament, scores: Scoreboard) -> dict[str, Column]:
    """By header."""
    columns: dict[str, Column] = {}
    if members := [(team, one) for team in teams.teams(tournament, scores).teams for one in team.members]:
        columns["Team"] = {one.number: team.name for team, one in members}
        columns["Team rank"] = {one.number: team.rank for team, one in members}
        columns["Team points"] = {
            one.number: team.points if team.points % 1 else int(team.points) for team, one in members
        }
        columns["Counts for team"] = {one.number: "yes" if one.counts else "no" for _, one in members}
    if ranks := teams.category_ranks(tournament, scores):
        columns["Category"] = {number: entrant.category for number, entrant in tournament.entrants.items()}
        columns |= {f"Rank in {name}": dict(ranks[name]) for name in teams.listed_categories(ranks)}
    return columns
