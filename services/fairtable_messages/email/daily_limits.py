"""How much mail anyone can cause in a day. The counts are on disk, so a restart does not lift a limit."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import orjson

from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage.event_store import EventStore
from fairtable_runtime.storage.recorder import ERASABLE, IndexRow

DAY_MS = 24 * 3600 * 1000
_COUNTS = ERASABLE + "mail counts"


class Limit(NamedTuple):
    name: str
    what: str
    most: int
    reason: str = ""
    """Of the refusal, where there is one."""


Charge = tuple[Limit, str]
"""A limit, and whom it is counted for."""


class DailyLimits:
    """A day runs from the first mail that is counted in it."""

    def __init__(self, store: EventStore) -> None:
        self._store = store
        self._counts: dict[str, tuple[int, int]] = {}
        """When each day ends, and its count so far."""

    async def load(self) -> None:
        self._counts = {key: tuple(orjson.loads(value)) for key, value in await self._store.scan(_COUNTS)}

    def left(self, limit: Limit, who: str = "") -> int:
        return limit.most - self._today(limit, who)[1]

    def check(self, limit: Limit, who: str = "") -> None:
        if self.left(limit, who) <= 0:
            seconds = math.ceil((self._today(limit, who)[0] - now()) / 1000)
            detail = f"too many {limit.what}: at most {limit.most} a day"
            raise ApiError("too_fast", detail, limit.reason, {"seconds": str(seconds), "most": str(limit.most)})

    async def spend(self, charges: Iterable[Charge]) -> None:
        """Check with no `await` before this, so that requests sent together cannot pass a limit."""
        await self.save(self.count(charges))

    async def save(self, counted: Sequence[IndexRow]) -> None:
        if latest := {row.key: row for row in counted}:
            await self._store.commit([], erasable=list(latest.values()))

    def count(self, charges: Iterable[Charge]) -> list[IndexRow]:
        """Only in memory, for a caller that checks and counts many before it saves them."""
        rows = []
        for limit, who in charges:
            ends, count = self._today(limit, who)
            self._counts[key := f"{limit.name} {who}"] = ends, count + 1
            rows.append(IndexRow(_COUNTS, key, orjson.dumps(self._counts[key])))
        return rows

    async def erase_old(self) -> None:
        if old := [key for key, (ends, _) in self._counts.items() if ends <= now()]:
            for key in old:
                del self._counts[key]
            await self._store.commit([], erasable=[IndexRow(_COUNTS, key, None) for key in old])

    def _today(self, limit: Limit, who: str) -> tuple[int, int]:
        ends, count = self._counts.get(f"{limit.name} {who}", (0, 0))
        return (ends, count) if ends > now() else (now() + DAY_MS, 0)
