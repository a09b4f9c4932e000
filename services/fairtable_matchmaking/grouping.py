"""Who plays whom, and in which seat. Pure."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fairtable_matchmaking.queue_entry import QueueEntryState

FIRST_WINDOW, WIDENING = 200, 100


class WaitTimes(NamedTuple):
    """In milliseconds."""

    gather: int
    """How long to wait for a full table."""
    widen: int
    """How long the window takes to grow by `WIDENING`."""

    def window(self, waited: int) -> int:
        """How far from their own a player's opponents may be rated."""
        return FIRST_WINDOW + WIDENING * max(waited, 0) // max(self.widen, 1)


def groups(
    waiting: Sequence[QueueEntryState], game: str, sizes: Sequence[int], at: int, waits: WaitTimes
) -> Iterator[list[QueueEntryState]]:
    """Whoever has waited longest chooses first, and takes those who are rated nearest."""
    remaining = sorted(waiting, key=lambda entry: entry.since)
    while remaining:
        first = remaining.pop(0)
        if opponents := _opponents(first, remaining, sizes, at - first.since, waits):
            chosen = {entry.player for entry in opponents}
            remaining = [entry for entry in remaining if entry.player not in chosen]
            # Whoever has had the early seats least gets the first; between equals, whoever came first.
            yield sorted([first, *opponents], key=lambda entry: (entry.seat_balance.get(game, 0), entry.since))


def _opponents(
    first: QueueEntryState, others: Sequence[QueueEntryState], sizes: Sequence[int], waited: int, waits: WaitTimes
) -> list[QueueEntryState]:
    def gap(other: QueueEntryState) -> int:
        return abs(other.rating - first.rating)

    within = 1 + sum(gap(other) <= waits.window(waited) for other in others)
    if within < (min(sizes) if waited >= waits.gather else max(sizes)):
        return []
    # A table that is starting anyway leaves nobody waiting beside an empty seat.
    size = max(size for size in sizes if size <= 1 + len(others))
    return sorted(others, key=gap)[: size - 1]
