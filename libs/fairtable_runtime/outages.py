"""Which parts of the site players can reach, as the gateways' heartbeats tell a service."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from fairtable_proto.v1.heartbeat_pb2 import HeartbeatRequest, HeartbeatResponse
from fairtable_proto.v1.heartbeat_pb2_grpc import HeartbeatServiceServicer
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.errors import unavailable

STALE_MS = 1500
"""Without news of a part for this long, deadlines wait until it is known whether it is away."""
SILENCE_MS = 3000
"""No heartbeat for this long is an outage."""
SITE = "site"
"""The part that is away while no heartbeat comes: the gateways, this service, or the way between them."""
TO_FIND_A_TABLE = frozenset({"accounts", "matchmaking", "feed"})


class Outage(NamedTuple):
    start: int
    end: int

    def joined(self, other: "Outage | None") -> "Outage":
        return Outage(min(self.start, other.start), max(self.end, other.end)) if other else self


def worth_recording(ms: int, recorded: int) -> bool:
    """After 20 outages only those of 2 s are, after 40 those of 4 s, and so on. So no log grows without bound."""
    return recorded < 20 or ms >= 1000 * 2 ** (recorded // 20)


class OutageWatch(HeartbeatServiceServicer):
    def __init__(self, name: str, of_use: Callable[[], bool]) -> None:
        self._name, self._of_use = name, of_use
        self.heard_at = now()
        """Of the latest heartbeat. A service that has stored it puts it back before it serves."""
        self._rest_ms = 0
        """How much longer than usual that heartbeat holds."""
        self._deadlines_near: list[Callable[[], bool]] = []
        self._reports: dict[str, tuple[int, HeartbeatRequest]] = {}
        self._reached_at: dict[str, int] = {}
        self._away_since: dict[str, int] = {}
        self._listeners: list[Callable[[str, Outage], None]] = []

    def on_end(self, listener: Callable[[str, Outage], None]) -> None:
        """It is told of each part that is back, before `since` stops counting that part."""
        self._listeners.append(listener)

    def allow_no_rest_while(self, deadline_is_near: Callable[[], bool]) -> None:
        self._deadlines_near.append(deadline_is_near)

    def since(self, parts: Collection[str]) -> int | None:
        """From when deadlines that need these parts have to wait. None if they run."""
        stale = now() - STALE_MS - self._rest_ms
        times = [self.heard_at, *(self._reached_at.get(part, self.heard_at) for part in parts)]
        away = [since for part, since in self._away_since.items() if part in parts]
        return min([*away, *(at for at in times if at < stale)], default=None)

    async def Heartbeat(self, request: HeartbeatRequest, context: Any) -> HeartbeatResponse:
        if not self._of_use():
            raise unavailable(f"the {self._name} service")
        at = now()
        self._reports = {gateway: kept for gateway, kept in self._reports.items() if at - kept[0] <= STALE_MS}
        self._reports[request.gateway] = at, request
        self._reached_at, away = {}, dict[str, int]()
        # The players behind one gateway cannot choose another, so a part is away if it is for any gateway.
        for heard_at, report in self._reports.values():
            for contact in report.services:
                part, reached_at = contact.name, heard_at - contact.age_ms
                self._reached_at[part] = max(reached_at, self._reached_at.get(part, 0))
                if contact.away:
                    away[part] = min(reached_at, away.get(part, at), self._away_since.get(part, at))
        ended = {part: since for part, since in self._away_since.items() if part not in away}
        if at - self.heard_at > SILENCE_MS + self._rest_ms:
            ended[SITE] = self.heard_at
        for part, since in ended.items():
            for listener in self._listeners:
                listener(part, Outage(since, at))
        self.heard_at, self._away_since, self._rest_ms = at, away, request.rest_ms
        return HeartbeatResponse(may_rest=not any(is_near() for is_near in self._deadlines_near))
