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
    waiting: Sequence[QueueEntryState],
    game: str,
    sizes: Sequence[int],
    at: int,
    waits: WaitTimes,
    expected: Sequence[QueueEntryState] = (),
) -> Iterator[list[QueueEntryState]]:
    """Those who were let down meet each other. Then whoever has waited longest takes those who are rated nearest.

    The `expected` may soon be waiting again: they are in a ready check, or on their way back from one.
    """
    free = {entry.player: entry for entry in waiting}
    for group in _let_down_together([*(entry for entry in waiting if entry.let_down_at), *expected], sizes):
        present = [free.pop(entry.player) for entry in group if entry.player in free]
        if len(present) == len(group):
            yield _in_seat_order(group, game)
    remaining = sorted(free.values(), key=lambda entry: entry.waits_from)
    while remaining:
        first = remaining.pop(0)
        if (opponents := _opponents(first, remaining, sizes, at - first.waits_from, waits)) is not None:
            chosen = {entry.player for entry in opponents}
            remaining = [entry for entry in remaining if entry.player not in chosen]
            yield _in_seat_order([first, *opponents], game)


def _in_seat_order(group: Sequence[QueueEntryState], game: str) -> list[QueueEntryState]:
    """Whoever has had the early seats least gets the first; between equals, whoever came first."""
    return sorted(group, key=lambda entry: (entry.seat_balance.get(game, 0), entry.since))


def _let_down_together(entries: Sequence[QueueEntryState], sizes: Sequence[int]) -> Iterator[list[QueueEntryState]]:
    """Whoever joined after a player was let down may be the same troublemaker again, so comes last for them."""
    line = sorted(entries, key=lambda entry: (not entry.let_down_at, entry.waits_from))
    while line and (first := line[0]).let_down_at:
        let_down = [entry for entry in line[: max(sizes)] if entry.let_down_at]
        earlier = sum(entry.waits_from <= first.let_down_at for entry in let_down)
        size = max((size for size in sizes if size <= earlier), default=min(sizes))
        group, line = line[:size], line[size:]
        if len(group) == size and all(entry.let_down_at or entry.waits_from <= first.let_down_at for entry in group):
            yield group


def _opponents(
    first: QueueEntryState, others: Sequence[QueueEntryState], sizes: Sequence[int], waited: int, waits: WaitTimes
) -> list[QueueEntryState] | None:
    """None if the first must go on waiting. A game for one needs no opponent."""

    def gap(other: QueueEntryState) -> int:
        return abs(other.rating - first.rating)

    within = 1 + sum(gap(other) <= waits.window(waited) for other in others)
    if within < (min(sizes) if waited >= waits.gather else max(sizes)):
        return None
    # A table that is starting anyway leaves nobody waiting beside an empty seat.
    size = max(size for size in sizes if size <= 1 + len(others))
    return sorted(others, key=gap)[: size - 1]
