"""Makes the weekly evenings. One task sleeps until the first series is due, so an idle one costs nothing."""

import logging

from fairtable_api.tournaments.series import NEVER_STARTED, StopReason
from fairtable_domain.notices import DAY
from fairtable_runtime.asyncutil import Notifier, now
from fairtable_runtime.rpc.errors import ApiError, Retryable
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.series import notices, schedule
from fairtable_tournaments.series.copier import Copier
from fairtable_tournaments.series.repository import Change, LiveSeries, SeriesRepository
from fairtable_tournaments.series.weekly import Slot
from fairtable_tournaments.views.interruptions import closing_by_admin

MOST_UNATTENDED = 3
RETRY_MS = 60_000
LONGEST_SLEEP = 60.0
"""Site time may be moved, which a timer does not follow."""
_STOP_REASONS: dict[str, StopReason] = {
    "organiser_gone": "organiser_gone",
    "too_many": "too_many_open",
    "too_many_ending": "too_many_open",
}

log = logging.getLogger(__name__)


class SeriesScheduler:
    def __init__(self, repository: SeriesRepository, copier: Copier) -> None:
        self._repository, self._copier = repository, copier
        self._due: dict[str, int] = {}
        self._added = Notifier()

    def look_at(self, id: str) -> None:
        """After a change to the series."""
        self._due[id] = 0
        self._added.notify()

    async def run(self) -> None:
        self._due |= dict.fromkeys(await self._repository.ids_with_work(), 0)
        while True:
            for id in [id for id, at in self._due.items() if at <= now()]:
                del self._due[id]
                if again := await self._try_pass(id):
                    self._due.setdefault(id, again)
            first = min(self._due.values(), default=None)
            await self._added.wait(None if first is None else min(LONGEST_SLEEP, max(0, first - now()) / 1000))

    async def _try_pass(self, id: str) -> int | None:
        """When to look again. One series' failure must not stop the others."""
        try:
            return await self._pass(await self._repository.get(id))
        except Retryable:
            pass
        except Exception:
            log.exception("cannot advance series %s", id)
        return now() + RETRY_MS

    async def _pass(self, live: LiveSeries) -> int | None:
        await self._copier.finish(live)
        async with self._repository.changing(live, None) as change:
            series, latest = change.series, await self._repository.latest_evening(change.series)
            if not series.weekly or not latest or latest.live.settings.absent_rules:
                return None
            if closing_by_admin(latest):
                _stop(change, latest, "closed_by_admin")
                return None
            seen = (await live.snapshots(series))[-1]
            slot = schedule.next_slot(series, seen, now())
            if now() < (due := schedule.made_at(slot, seen)):
                # A director may yet bring the latest evening forward, or cancel it, and so free an earlier week.
                return min(due, next(series.weekly.slots_after(now() + DAY)).starts_at - DAY)
            if latest.live.id not in series.unattended and _nobody_played(latest.live):
                await _note_unattended(change, latest)
            elif sum(each.id in series.unattended for each in series.evenings[-MOST_UNATTENDED:]) == MOST_UNATTENDED:
                _stop(change, latest, "unattended")
            else:
                await self._copy_or_stop(change, latest, slot)
        return now()

    async def _copy_or_stop(self, change: Change, latest: LiveTournament, slot: Slot) -> None:
        try:
            await self._copier.copy_for_week(change, latest, slot)
        except Retryable:
            raise
        except ApiError as error:
            log.info("series %s stops: %s", change.series.id, error)
            change.discard()
            _stop(change, latest, _STOP_REASONS.get(error.reason, "cannot_copy"))


def _stop(change: Change, latest: LiveTournament, reason: StopReason) -> None:
    change.add("stopped", reason=reason)
    directors = (player for player, each in latest.live.staff.items() if each.role == "director" and each.accepted)
    change.records += notices.stopped(change.series, {change.series.organiser.id, *directors})


def _nobody_played(tournament: Tournament) -> bool:
    """A director who cancels an evening is still looking after the series."""
    played = any(len([place for place in table.counted or () if place]) > 1 for table in tournament.tables)
    return not (played or tournament.busy or tournament.status == "cancelled")


async def _note_unattended(change: Change, latest: LiveTournament) -> None:
    """A weekly evening that never started is cancelled, or it would stay open to entry for ever."""
    change.add("evening_unattended", evening=latest.live.id)
    async with latest.unit_of_work() as work:
        if change.series.evenings[-1].week and work.tournament.status == "entry":
            work.add("cancelled", None, why=NEVER_STARTED)
            work.requests += change.hand_over()
