"""Commands about which evenings are made, and when."""

import asyncio
from datetime import date
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from fairtable_api.tournaments.series import WEEK_SKIPPED, NextEvening
from fairtable_domain.notices import DAY
from fairtable_proto.v1 import series_pb2 as pb
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.series import copying, schedule
from fairtable_tournaments.series.commands import SeriesCommands, date_of, to_the_end
from fairtable_tournaments.series.copier import add_evening
from fairtable_tournaments.series.repository import Change
from fairtable_tournaments.series.weekly import Weekly, week_of
from fairtable_tournaments.views import as_json

FARTHEST_SKIP = 366 * DAY

_time_zones = cache(available_timezones)


class ScheduleCommands(SeriesCommands):
    @to_the_end
    async def RunAgain(self, request: pb.RunAgainRequest, context: Any) -> pb.RunAgainResponse:
        source = await self._directed(request.tournament, request.caller)
        async with self._repository.turn_to_place(source.live.id):
            live = await self._repository.get(source.series.id) if source.series else self._repository.new()
            async with self._changing(live, request.caller) as change:
                if not change.series.version:
                    change.add("created", name=source.public.settings.name, private=source.live.settings.private)
                    add_evening(change, source.live.id, date_of(source), season=1)
                await self._check_director(change)
                keyed = [each for each in change.series.evenings if request.key and each.key == request.key]
                if request.HasField("weekly"):
                    await self._repeat(change, request.weekly, source)
                elif not keyed:
                    await self._copy_once(change, request, source)
        made = (keyed or change.series.evenings)[-1]
        return pb.RunAgainResponse(view=as_json(NextEvening(series=change.series.id, evening=made.id)))

    @to_the_end
    async def SetWeekly(self, request: pb.SetWeeklyRequest, context: Any) -> pb.SetWeeklyResponse:
        async with self._command(request) as change:
            if request.HasField("weekly"):
                await self._repeat(change, request.weekly)
            elif change.series.weekly:
                change.add("stopped", reason="director")
        return pb.SetWeeklyResponse(view=await self._answer(request))

    @to_the_end
    async def SkipWeek(self, request: pb.SkipWeekRequest, context: Any) -> pb.SkipWeekResponse:
        async with self._command(request) as change:
            series, week = change.series, week_of(date.fromisoformat(request.date))
            if not series.weekly:
                raise ApiError("not_now", "this series is not weekly", "not_weekly")
            made = [await self._repository.tournaments.get(each.id) for each in series.evenings if each.week == week]
            evening = next((each for each in made if each.live.status != "cancelled"), None)
            if evening and request.skipped:
                await _cancel(change, evening)
            elif not evening and request.skipped != (week in series.settled_weeks):
                if week not in _weeks_ahead(series.weekly):
                    raise ApiError("invalid", "choose a week of the coming year", "week_out_of_range")
                change.add("week_skipped" if request.skipped else "week_restored", week=week)
        return pb.SkipWeekResponse(view=await self._answer(request))

    async def _copy_once(self, change: Change, request: pb.RunAgainRequest, source: LiveTournament) -> None:
        """While a copy has yet to start, asking again gives that one."""
        latest = await self._repository.latest_evening(change.series)
        if latest and latest is not source and latest.live.status == "entry":
            if request.starts_at not in (0, latest.live.settings.starts_at):
                detail = f"the next evening is {latest.live.id}; change its start time, or run that one again"
                raise ApiError("not_now", detail, "next_evening_exists")
            return
        if 0 < request.starts_at <= now():
            raise ApiError("invalid", "`starts_at` is in the past", "start_in_past")
        zone = await _known_zone(request.time_zone or "UTC")
        await self._copier.copy(change, source, request.starts_at, zone, key=request.key)

    async def _repeat(self, change: Change, asked: pb.WeeklyTime, source: LiveTournament | None = None) -> None:
        """It leaves the series with an evening to come."""
        weekly = Weekly(asked.day, asked.time, await _known_zone(asked.time_zone))
        if not (latest := await self._repository.latest_evening(change.series)):
            raise ApiError("not_now", "the series has no evening to copy; add one first", "no_evening")
        if is_new := weekly != change.series.weekly:
            change.add("weekly_set", weekly=weekly._asdict())
        if latest.live.status != "entry":
            slot = schedule.next_slot(change.series, await change.live.snapshot(latest.live.id), now())
            await self._copier.copy_for_week(change, source or latest, slot)
        elif is_new:
            await _fit_to_schedule(change, latest, weekly)


async def _known_zone(name: str) -> str:
    if name not in await asyncio.to_thread(_time_zones):
        raise ApiError("invalid", "time_zone: give a name from the IANA database, such as Europe/Berlin", "bad_zone")
    return name


def _weeks_ahead(weekly: Weekly) -> set[str]:
    weeks = set()
    for slot in weekly.slots_after(now()):
        if slot.starts_at > now() + FARTHEST_SKIP:
            break
        weeks.add(slot.week)
    return weeks


async def _cancel(change: Change, evening: LiveTournament) -> None:
    """Its week is settled already, so no other is made for it."""
    async with evening.unit_of_work() as work:
        if work.tournament.status != "entry":
            raise ApiError("not_now", "that week's evening has started; cancel it on its own page", "evening_started")
        change.add("week_skipped", week=next(e.week for e in change.series.evenings if e.id == evening.live.id))
        work.add("cancelled", change.by, why=WEEK_SKIPPED)
        work.requests += change.hand_over()


async def _fit_to_schedule(change: Change, evening: LiveTournament, weekly: Weekly) -> None:
    """The evening to come moves to the new day and time, unless it is a single one with a time of its own."""
    week = change.series.evenings[-1].week
    async with evening.unit_of_work() as work:
        old_start = evening.live.settings.starts_at
        free = (s for s in weekly.slots_after(now()) if s.week == week or s.week not in change.series.settled_weeks)
        if not week and old_start > now():
            slot = next(weekly.slots_after(old_start - 1))
            if slot.starts_at == old_start:
                change.add("week_taken", evening=evening.live.id, week=slot.week)
            return
        slot = next(slot for slot in free if slot.week >= week)
        change.add("week_taken", evening=evening.live.id, week=slot.week)
        if slot.starts_at != old_start:
            shift = copying.shift_of(evening.live, slot.starts_at, weekly.time_zone)
            times, written = copying.times_of(evening.live, slot.starts_at, shift), evening.live.written_settings
            moved = {name: value for name, value in times.items() if value != written.get(name, 0)}
            work.add("amended", change.by, changes=moved)
            assert change.by
            copying.copy_dates(work, change.by, evening.live, shift)
            work.requests += change.hand_over()
