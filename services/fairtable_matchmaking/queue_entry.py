"""One player as the queues know them: a pure fold of their events."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

JOINED, LEFT, GROUPED, STARTED, REQUEUED, MISSED = (
    "queue_joined",
    "queue_left",
    "seat_held",
    "match_started",
    "requeued",
    "seat_missed",
)

NEWCOMER = 1500


class Queue(NamedTuple):
    game: str
    mode: str
    initial_ms: int
    increment_ms: int
    per_move_ms: int
    bots: bool = False


@dataclass(frozen=True, slots=True)
class QueueEntry:
    player: str
    version: int = 0
    status: Literal["none", "waiting", "matched", "missed"] = "none"
    queue: Queue | None = None
    since: int = 0
    match: str = ""
    rating: int = NEWCOMER
    has_account: bool = False
    leads: dict[str, int] = field(default_factory=dict)
    """By game: how much more often they have had the early seats than the late ones."""

    def after(self, topic: str, data: dict[str, Any]) -> QueueEntry:
        entrant = replace(self, version=self.version + 1, match="")
        if topic == JOINED:
            entrant = replace(entrant, rating=data.get("rating", NEWCOMER), has_account=data.get("has_account", False))
            return replace(entrant, status="waiting", queue=Queue(**data["queue"]), since=data["at"])
        if topic == GROUPED:
            return replace(entrant, status="matched", match=data["match"])
        if topic == REQUEUED:
            return replace(entrant, status="waiting")
        if topic == MISSED:
            return replace(entrant, status="missed")
        if topic == STARTED:
            lead = self.leads.get(data["game"], 0) + data["seats"] - 1 - 2 * data["seat"]
            entrant = replace(entrant, leads=self.leads | {data["game"]: lead})
        return replace(entrant, status="none", queue=None, since=0)

    @property
    def queued(self) -> bool:
        return self.status in ("waiting", "matched")
