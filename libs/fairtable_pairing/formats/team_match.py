"""A round robin between two teams, by the Scheveningen system: everybody meets everybody of the other team."""

from typing import NamedTuple

from fairtable_pairing.groups import group_count
from fairtable_pairing.scoresheet import Sheet
from fairtable_pairing.teams import members

TEAM_MATCH = "team-match/1"

Half = tuple[int, ...]
"""Those who take one team's half of a table: one duellist, or two racers."""


class TeamMatch(NamedTuple):
    larger: list[Half]
    smaller: list[Half]

    def tables(self, played: int) -> list[tuple[int, ...]]:
        """The larger team moves on by one table each round, and those who then have none are free."""
        cycle, turn = divmod(played, len(self.larger))
        due = []
        for table, stays in enumerate(self.smaller):
            # Starting one table along leaves the meeting of equal seeds for the last round.
            seed = (table + turn + 1) % len(self.larger)
            due.append(self.larger[seed] + stays if (seed + table + cycle) % 2 else stays + self.larger[seed])
        return due


def team_match(sheet: Sheet) -> TeamMatch | None:
    """None unless it is an undivided round robin, and everybody is in one of two teams."""
    plan, size = sheet.plan, sheet.plan.seats // 2
    if plan.format != "round_robin" or not all(one in sheet.teams for one in sheet.entrants):
        return None
    teams = sorted(members(sheet.entrants, sheet.teams).values(), key=len, reverse=True)
    if len(teams) != 2 or group_count(plan, len(sheet.entrants)) > 1:
        return None
    return TeamMatch(*([tuple(team[at : at + size]) for at in range(0, len(team), size)] for team in teams))
