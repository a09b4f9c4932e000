"""One match in the engine's memory. It only ever holds what is on disk."""

import asyncio

from fairtable_record import Event, Match
from fairtable_rules import Shuffle
from fairtable_runtime.outages import Outage


class LiveMatch:
    def __init__(self, opened: Match) -> None:
        self.match = opened
        self.events = [opened.last]
        self.deadline = opened.deadline
        self.by_key: dict[tuple[int, str], Event] = {}
        self.seal = b""
        """The stored seal of the record as it stands, if it is complete."""
        self.lock = asyncio.Lock()
        self.outage: Outage | None = None
        """Time that is still to be given back."""
        self.commit_failed = False
        """A commit failed, so the disk may or may not be ahead."""
        self.played = False
        self.retry_at = self.presence_changes = 0

    def apply(self, match: Match) -> None:
        event = match.last
        self.match, self.deadline = match, match.deadline
        self.events.append(event)
        self.played = self.played or match.last_was_play
        if event.type == "acted" and "key" in event.data:
            self.by_key[event.data["seat"], event.data["key"]] = event
        elif event.type == "reassigned":
            # The new holder cannot know which keys have been used.
            self.by_key = {used: acted for used, acted in self.by_key.items() if used[0] != event.data["seat"]}

    def find(self, type: str, seat: int | None = None) -> Event | None:
        return next((e for e in self.events if e.type == type and e.data.get("seat") == seat), None)

    @property
    def needs_dealer(self) -> bool:
        match = self.match
        return not match.complete if match.result else isinstance(match.awaiting, Shuffle) and match.full
