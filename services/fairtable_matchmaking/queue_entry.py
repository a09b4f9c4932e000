"""One player as the queues know them: a pure fold of their events."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from fairtable_matchmaking.holds import Hold

JOINED = "queue_joined"
LEFT = "queue_left"
GROUPED = "seat_held"
STARTED = "match_started"
REQUEUED = "requeued"
MISSED = "seat_missed"
HELD_BACK = "held_back"

DEFAULT_RATING = 1500


class Queue(NamedTuple):
    game: str
    mode: str
    initial_ms: int
    increment_ms: int
    per_move_ms: int
    bots: bool = False


@dataclass(frozen=True, slots=True)
class QueueEntryState:
    player: str
    version: int = 0
    status: Literal["none", "waiting", "matched", "missed"] = "none"
    queue: Queue | None = None
    since: int = 0
    match: str = ""
    matched_at: int = 0
    let_down_at: int = 0
    """When someone else first failed a ready check of theirs, since they joined."""
    hold: Hold = field(default_factory=Hold)
    rating: int = DEFAULT_RATING
    has_account: bool = False
    seat_balance: dict[str, int] = field(default_factory=dict)
    """By game: how much more often they have had the early seats than the late ones."""

    def after(self, topic: str, data: dict[str, Any]) -> QueueEntryState:
        if topic == HELD_BACK:
            return replace(self, version=self.version + 1, hold=Hold(**data))
        entry = replace(self, version=self.version + 1, match="")
        if topic == JOINED:
            entry = replace(
                entry, rating=data.get("rating", DEFAULT_RATING), has_account=data.get("has_account", False)
            )
            return replace(entry, status="waiting", queue=Queue(**data["queue"]), since=data["at"], let_down_at=0)
        if topic == GROUPED:
            return replace(entry, status="matched", match=data["match"], matched_at=data.get("at", 0))
        if topic == REQUEUED:
            return replace(entry, status="waiting", let_down_at=self.let_down_at or data.get("at", 0))
        if topic == MISSED:
            return replace(entry, status="missed")
        if topic == STARTED:
            balance = self.seat_balance.get(data["game"], 0) + data["seats"] - 1 - 2 * data["seat"]
            entry = replace(entry, seat_balance=self.seat_balance | {data["game"]: balance})
        return replace(entry, status="none", queue=None, since=0)

    @property
    def waits_from(self) -> int:
        """Time spent held back earns no place."""
        return max(self.since, self.hold.until)

    @property
    def queued(self) -> bool:
        return self.status in ("waiting", "matched")
