"""Who may share a table in an arena that keeps team-mates apart. Waiting for an opponent is always possible there."""

from collections import Counter
from collections.abc import Sequence

from fairtable_pairing.history import active
from fairtable_pairing.scoresheet import Sheet
from fairtable_pairing.teams import headcount


class TeamShares:
    """No table holds more of a team than it would if the whole field sat down at once."""

    def __init__(self, sheet: Sheet) -> None:
        self._teams, self._seats = sheet.teams, sheet.plan.seats
        field = active(sheet)
        sizes, tables = headcount(field, sheet.teams), max(1, self._tables_for(len(field)))
        self._most = {team: min(self._seats, -(-size // tables)) for team, size in sizes.items()}
        self._own_tables = Counter({team: self._without_rivals(size, len(field)) for team, size in sizes.items()})
        """How many more tables each team may have to itself."""
        for game in sheet.games:
            if game.places is None and not game.annulled:
                counts = headcount(game.seats, sheet.teams)
                self._own_tables.subtract(team for team, size in counts.items() if size == len(game.seats))

    def has_room(self, table: Sequence[int], guest: int) -> bool:
        """At a table that is still being filled. One seat is always kept for another team."""
        team = self._teams.get(guest)
        return team is None or headcount(table, self._teams)[team] < min(self._most[team], self._seats - 1)

    def seatable(self, queue: Sequence[int]) -> list[int]:
        """Of a team with too many in the queue, the last go on waiting."""
        chosen, sizes = list(queue), headcount(queue, self._teams)
        while over := [team for team, size in sizes.items() if size and self._too_many(team, size, len(chosen))]:
            team = max(over, key=sizes.__getitem__)
            chosen.remove(next(one for one in reversed(chosen) if self._teams.get(one) == team))
            sizes[team] -= 1
        return chosen

    def _too_many(self, team: str, size: int, players: int) -> bool:
        if self._seats == 2:
            # With an odd number, the one who waits is from a team that outnumbers the rest.
            surplus = 2 * size - players
            return surplus > (0 if players % 2 else 2 * max(0, self._own_tables[team]))
        crowded = size > self._most[team] * self._tables_for(players)
        return crowded or self._without_rivals(size, players) > max(0, self._own_tables[team])

    def _without_rivals(self, size: int, players: int) -> int:
        """The tables that a team must have to itself."""
        return max(0, self._tables_for(players) - (players - size))

    def _tables_for(self, players: int) -> int:
        return players // 2 if self._seats == 2 else -(-players // self._seats)
