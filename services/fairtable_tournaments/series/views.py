"""A series' own page: its schedule and its evenings. Everyone sees the evenings as the public does."""

from collections.abc import Sequence
from itertools import chain, islice

from fairtable_api.tournaments import series as api
from fairtable_runtime.asyncutil import now
from fairtable_tournaments.series import schedule
from fairtable_tournaments.series.people import People
from fairtable_tournaments.series.snapshots import Snapshot
from fairtable_tournaments.series.state import Series
from fairtable_tournaments.series.table import Renamings, is_shown, season_view
from fairtable_tournaments.series.weekly import Weekly

WEEKS_SHOWN, WINNERS_SHOWN = 6, 5


def series_view(
    series: Series, evenings: Sequence[Snapshot], people: People, reader: str, directs: bool, renamings: Renamings
) -> api.EventSeries:
    shown = {evening.id: evening for evening in evenings if directs or is_shown(series, evening)}
    latest = evenings[-1] if evenings and series.weekly else None
    own = people.latest_entry_of(reader)
    return api.EventSeries(
        id=series.id,
        name=series.name,
        private=series.private,
        organiser=series.organiser,
        directs=directs,
        weekly=series.weekly and api.Weekly(**series.weekly._asdict()),
        stopped=series.stopped,
        weeks=_weeks(series, series.weekly, evenings) if series.weekly and evenings else [],
        next_made_at=schedule.made_at(schedule.next_slot(series, latest, now()), latest) if latest else None,
        copied_from=latest.id if latest and latest.id in shown else None,
        seasons=[season_view(series, number) for number in range(1, len(series.seasons) + 1)],
        evenings=[listed_evening(series, evening, renamings) for evening in shown.values()],
        yours=[
            api.EveningEntry(**entry._asdict())
            for entry in (people.entries_with(own) if own else ())
            if entry.evening in shown
        ],
    )


def listed_evening(series: Series, seen: Snapshot, renamings: Renamings) -> api.ListedEvening:
    placed, winners = series.evening(seen.id), (n for n, finish in seen.finishes.items() if finish.place == 1)
    return api.ListedEvening(
        id=seen.id,
        name=seen.name,
        season=placed.season if placed else len(series.seasons),
        status=seen.status,
        at=seen.at or None,
        players=len(seen.finishes) if seen.is_over else sum(entry.confirmed for entry in seen.entries.values()),
        winners=[seen.entries[number].shown_name(renamings) for number in islice(winners, WINNERS_SHOWN)],
        hidden=not is_shown(series, seen),
    )


def _weeks(series: Series, weekly: Weekly, evenings: Sequence[Snapshot]) -> list[api.Week]:
    """Those whose evening has yet to start, and then those after the latest evening."""
    placed = zip(series.evenings, evenings, strict=True)
    made = {each.week: seen for each, seen in placed if each.week and seen.status != "cancelled"}
    to_come = (
        api.Week(date=(slot := weekly.slot_in(week)).day, starts_at=seen.at or slot.starts_at, skipped=False, made=True)
        for week, seen in made.items()
        if seen.status == "entry"
    )
    later = (
        api.Week(date=slot.day, starts_at=slot.starts_at, skipped=slot.week in series.settled_weeks, made=False)
        for slot in weekly.slots_after(max(now(), schedule.free_from(evenings[-1])))
        if slot.week not in made
    )
    return list(islice(chain(to_come, later), WEEKS_SHOWN))
