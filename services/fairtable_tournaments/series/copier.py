"""Makes a series' next evening. The tournament, its roster and its place in the series are one commit."""

from grpc import aio

from fairtable_api.tournaments.series import MOST_EVENINGS
from fairtable_domain.barred import barred_among
from fairtable_proto.v1.accounts_pb2 import GetProfileRequest, GetProfileResponse
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournaments.event_page.pages import EventPages
from fairtable_tournaments.live_tournament import LiveTournament, UnitOfWork
from fairtable_tournaments.registration.questions import copy_questions
from fairtable_tournaments.series import copying, notices
from fairtable_tournaments.series.repository import Change, LiveSeries, SeriesRepository
from fairtable_tournaments.series.state import Series
from fairtable_tournaments.series.weekly import Slot

MOST_ENTRIES = 50_000
"""Of all of a series' evenings together."""


class Copier:
    def __init__(self, repository: SeriesRepository, pages: EventPages, accounts: aio.Channel) -> None:
        self._repository, self._pages, self._accounts = repository, pages, accounts

    async def copy_for_week(self, change: Change, source: LiveTournament, slot: Slot) -> None:
        assert change.series.weekly
        await self.copy(change, source, slot.starts_at, change.series.weekly.time_zone, week=slot.week)

    async def copy(
        self, change: Change, source: LiveTournament, starts_at: int, time_zone: str, week: str = "", key: str = ""
    ) -> None:
        """It is the last step of the change. `finish` must follow."""
        await self._copy_what_is_erasable(change)
        organiser = await self._organiser(change.series)
        people = await change.live.people(change.series, await change.live.snapshots(change.series))
        # As the public sees it, since the copy has no delay before it starts.
        lines = copying.lines_of(source.public, people)
        barred = await barred_among(self._accounts, {*source.live.staff, *(ln.player for ln in lines if ln.player)})
        lines = [line for line in lines if line.player not in barred]
        await check_room(change, len(lines))
        await self._begin_season_if_due(change)
        shift = copying.shift_of(source.live, starts_at, time_zone)

        def fill(work: UnitOfWork) -> None:
            copying.copy_dates(work, organiser.player, source.live, shift)
            copying.copy_staff(work, organiser.player, source.live, barred)
            for line in lines:
                work.add("entered", organiser.player, entrant=work.tournament.next_number, **line.details)
            last = max((evening.at for evening in change.series.evenings), default=0)
            origin = {"source": source.live.id, "lines": [line.id for line in lines], "key": key}
            add_evening(change, work.tournament.id, max(starts_at, now(), last), len(change.series.seasons), **origin)
            if week:
                change.add("week_taken", evening=work.tournament.id, week=week)
            regulars = {line.player for line in lines if line.player and line.came_lately}
            work.requests += [*change.hand_over(), *notices.next_evening(work.tournament, regulars)]

        settings = copying.settings_of(source.live, starts_at, shift)
        await self._repository.tournaments.create(organiser.player, "organiser" in organiser.roles, settings, "", fill)

    async def finish(self, live: LiveSeries) -> None:
        """A page and questions are not in the log, nor in the copy's commit. After a crash the scheduler does this."""
        async with self._repository.changing(live, None) as change:
            await self._copy_what_is_erasable(change)

    async def _copy_what_is_erasable(self, change: Change) -> None:
        if unfinished := change.series.unfinished_copy:
            await self._pages.copy(*unfinished)
            await copy_questions(self._repository.tournaments, *unfinished)
            change.add("copy_finished")

    async def _organiser(self, series: Series) -> GetProfileResponse:
        """Whether they are approved is asked anew for each evening."""
        asked = GetProfileRequest(player=series.organiser.id)
        profile = await call(AccountsServiceStub(self._accounts).GetProfile, asked)
        if profile.banned or profile.closed:
            raise ApiError("not_now", "the account of this series' organiser is banned or closed", "organiser_gone")
        return profile

    async def _begin_season_if_due(self, change: Change) -> None:
        series = change.series
        season, number = series.seasons[-1], len(series.seasons)
        evenings = zip(series.evenings, await change.live.snapshots(series), strict=True)
        if 0 < season.length <= sum(each.season == number and seen.status != "cancelled" for each, seen in evenings):
            change.add("season_set", season=number + 1, **season._replace(name="")._asdict())


def add_evening(change: Change, id: str, at: int, season: int, **origin: object) -> None:
    change.add("evening_added", evening=id, date=at, season=season, private=change.series.private, **origin)


async def check_room(change: Change, more_entries: int) -> None:
    series = change.series
    entries = sum(len(evening.entries) for evening in await change.live.snapshots(series))
    if len({*series.lines, *(each.id for each in series.evenings)}) >= MOST_EVENINGS or (
        entries + more_entries > MOST_ENTRIES
    ):
        detail = f"a series has at most {MOST_EVENINGS} evenings and {MOST_ENTRIES} entries"
        raise ApiError("not_now", f"{detail}; take the latest evening out, and run it again", "series_full")
