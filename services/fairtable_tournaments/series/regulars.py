"""Finds the line that was copied for someone who comes back, by their device or by an earlier personal link."""

from fairtable_tournament_log.state import Entrant, Tournament
from fairtable_tournaments import invitations
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.series.people import People
from fairtable_tournaments.series.repository import SeriesRepository
from fairtable_tournaments.series.state import Entry, Series


class Regulars:
    def __init__(self, repository: SeriesRepository) -> None:
        self._repository = repository

    async def line_of(self, loaded: LiveTournament, player: str) -> Entrant | None:
        """The line on this evening's roster that the player may take without its link."""
        if not loaded.series or not player or loaded.live.entry_of(player):
            return None
        series, people = await self._others(loaded, loaded.series.id)
        return _line(loaded.live, series, people, people.latest_entry_of(player), player)

    async def invited_by(self, loaded: LiveTournament, code: str) -> Entrant:
        """As `invitations.invited_by`, but a link to another evening of the series will do."""
        if loaded.series and not invitations.entrant_for(loaded, code):
            series, people = await self._others(loaded, loaded.series.id)
            if line := _line(loaded.live, series, people, _opened_by(people, code)):
                return line
        return invitations.invited_by(loaded, code)

    async def next_evening(self, loaded: LiveTournament) -> LiveTournament | None:
        """The latest of the series, if it comes after this one, and is to come or under way."""
        if not loaded.series:
            return None
        latest = await self._repository.latest_evening((await self._repository.get(loaded.series.id)).series)
        return latest if latest and latest is not loaded and latest.public.status in ("entry", "running") else None

    async def next_evening_for(self, loaded: LiveTournament, code: str) -> str | None:
        """Where a personal link to an evening that is over now leads."""
        if loaded.public.status in ("entry", "running") or not (later := await self.next_evening(loaded)):
            return None
        assert later.series
        series, people = await self._others(later, later.series.id)
        return later.live.id if _line(later.live, series, people, _opened_by(people, code)) else None

    async def _others(self, loaded: LiveTournament, id: str) -> tuple[Series, People]:
        """This evening is left out, so that a hall's entries do not each work out anew who is who."""
        series = (live := await self._repository.get(id)).series
        return series, await live.people(series, await live.snapshots(series, but=loaded.live.id))


def _opened_by(people: People, code: str) -> Entry | None:
    number = invitations.number_in(code)
    for evening in people.evenings.values():
        if (seen := evening.entries.get(number)) and invitations.is_code(code, evening.secret, number, seen.link):
            return Entry(evening.id, number)
    return None


def _line(
    tournament: Tournament, series: Series, people: People, proof: Entry | None, player: str = ""
) -> Entrant | None:
    """`proof` is an entry that they can show to be theirs. A new link, or an account's taking over, ends that."""
    if proof is None:
        return None
    entries, holder = people.entries_with(proof), people.last_holder(proof)
    if any(people[entry].link > 1 for entry in entries[entries.index(proof) + 1 :]):
        return None
    if holder and people.account_of(holder) not in (None, player):
        return None
    copied = series.lines.get(tournament.id, {})
    for number in filter(None, (copied.get(people.line_of(entry)) for entry in (proof, *reversed(entries)))):
        line = tournament.entrants.get(tournament.merged_into.get(number, number))
        if line and line.link == 1 and (line.guest or not line.claimed):
            return line
    return None
