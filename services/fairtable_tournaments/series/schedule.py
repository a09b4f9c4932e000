"""When a weekly series' next evening starts, and when it is made."""

from fairtable_domain.notices import DAY, HOUR
from fairtable_tournaments.series.snapshots import Snapshot
from fairtable_tournaments.series.state import Series
from fairtable_tournaments.series.weekly import Slot

MADE_AHEAD = 6 * DAY
AFTER_THE_LAST = 6 * HOUR
"""No evening is made, or starts, until this long after the start of the one before it."""


def next_slot(series: Series, latest: Snapshot, now: int) -> Slot:
    """It is never in the past, so weeks in which the site was down are passed over."""
    assert series.weekly
    slots = series.weekly.slots_after(max(now, free_from(latest)))
    return next(slot for slot in slots if slot.week not in series.settled_weeks)


def made_at(slot: Slot, latest: Snapshot) -> int:
    return max(slot.starts_at - MADE_AHEAD, free_from(latest))


def free_from(latest: Snapshot) -> int:
    return 0 if latest.status == "cancelled" else latest.at + AFTER_THE_LAST
