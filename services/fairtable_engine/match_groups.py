"""Open matches whose deadlines are looked at together. Slow games are kept apart, so they cost live ones nothing."""

import math

from fairtable_engine.live_match import LiveMatch


class MatchGroup:
    def __init__(self, most_at_once: float = math.inf) -> None:
        self.open: dict[str, LiveMatch] = {}
        self.most_at_once = most_at_once
        """How many of them may have the engine's own work under way."""
        self.work_pending, self.next_deadline = False, math.inf
        """Unless work is pending or this time has come, the matches need not be scanned."""

    def schedule(self, live: LiveMatch) -> None:
        if live.deadline is not None:
            self.next_deadline = min(self.next_deadline, live.deadline)
        elif live.needs_dealer:
            self.work_pending = True

    @property
    def owes_time(self) -> bool:
        """Whether an outage is not yet in every record that it belongs in."""
        return self.work_pending and any(live.outage for live in self.open.values())

    def has_deadline_before(self, at: int) -> bool:
        # `next_deadline` may be that of a match that has ended.
        return self.next_deadline < at and any((live.deadline or at) < at for live in self.open.values())

    @property
    def has_deadline(self) -> bool:
        return any(live.deadline for live in self.open.values())
