"""Times on the wall clock of a series' zone."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo


class Slot(NamedTuple):
    day: date
    starts_at: int

    @property
    def week(self) -> str:
        return week_of(self.day)


class Weekly(NamedTuple):
    day: int
    """1 is Monday."""
    time: str
    time_zone: str

    def slot_in(self, week: str) -> Slot:
        day = date.fromisoformat(week) + timedelta(days=self.day - 1)
        return Slot(day, _moment(datetime.combine(day, time.fromisoformat(self.time)), self.time_zone))

    def slots_after(self, at: int) -> Iterator[Slot]:
        # From the day before: a Sunday's time that the clocks skip can fall on the Monday.
        first = _wall_time(at, self.time_zone).date() - timedelta(days=1)
        slots = (self.slot_in(week_of(first + timedelta(weeks=weeks))) for weeks in count())
        return (slot for slot in slots if slot.starts_at > at)


def week_of(day: date) -> str:
    """A week is named by its Monday."""
    return (day - timedelta(days=day.weekday())).isoformat()


def shifted(at: int, old_start: int, new_start: int, time_zone: str) -> int:
    """A time that keeps its distance from a start by the calendar, so that 19:00 stays 19:00 when the clocks change."""
    if at == old_start:
        return new_start
    moved_by = _wall_time(new_start, time_zone) - _wall_time(old_start, time_zone)
    return _moment(_wall_time(at, time_zone) + moved_by, time_zone)


def _wall_time(at: int, time_zone: str) -> datetime:
    return datetime.fromtimestamp(at / 1000, ZoneInfo(time_zone)).replace(tzinfo=None)


def _moment(wall_time: datetime, time_zone: str) -> int:
    """With `fold` 0, a time that occurs twice is the first, and one that the clocks skip comes as much later."""
    return round(wall_time.replace(tzinfo=ZoneInfo(time_zone), fold=0).timestamp() * 1000)
