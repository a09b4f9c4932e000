"""What a store keeps about time beside its events, so that it outlasts a restart."""

from collections.abc import Callable

from eventsourcing.persistence import Tracking

from fairtable_runtime.site_time.clock import MARK_EVERY_MS

WRITTEN_AT, WITHHELD_UNTIL, WALL_LEAD = "written-at", "withheld-until", "wall-lead"
_LEAD_BASE = 10**9
"""A position can only grow, so the lead is kept in the last digits of a time."""


class TimeMarks:
    """A time may be up to `MARK_EVERY_MS` too early, which spares most commits the cost of them."""

    def __init__(self, stored: Callable[[str], int | None]) -> None:
        self._marks = {name: stored(name) or 0 for name in (WRITTEN_AT, WITHHELD_UNTIL, WALL_LEAD)}
        self.wall_lead = self._marks[WALL_LEAD] % _LEAD_BASE
        """How many seconds the wall clock is known to be ahead of site time."""

    @property
    def written_at(self) -> int:
        return self._marks[WRITTEN_AT]

    def withholding(self, at: int) -> bool:
        return at < self._marks[WITHHELD_UNTIL] + MARK_EVERY_MS

    def note_wall_lead(self, seconds: int) -> bool:
        """Whether it is not yet stored."""
        self.wall_lead = min(max(0, seconds), _LEAD_BASE - 1)
        return self._lead_has_changed()

    def due(self, at: int, public_at: int) -> list[Tracking]:
        """To go with a write at `at`, the last of whose facts is public at `public_at`."""
        marks = {
            WRITTEN_AT: at,
            WITHHELD_UNTIL: public_at if public_at > at else 0,
            WALL_LEAD: at // 1000 * _LEAD_BASE + self.wall_lead if self._lead_has_changed() else 0,
        }
        return [Tracking(name, mark) for name, mark in marks.items() if mark > self._marks[name] + MARK_EVERY_MS]

    def written(self, marks: list[Tracking]) -> None:
        self._marks |= {mark.application_name: mark.notification_id for mark in marks}

    def _lead_has_changed(self) -> bool:
        return abs(self.wall_lead - self._marks[WALL_LEAD] % _LEAD_BASE) > 1
