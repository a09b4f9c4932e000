"""The ids of what has changed, for services that keep copies: such as the players whose tokens were revoked.

It lives in memory. Whoever asks after a restart, or from too far back, is told that anything may have changed.
"""

import secrets
from collections import deque
from collections.abc import Iterable
from itertools import islice

from fairtable_runtime.asyncutil import Notifier

MAX_KEPT = 10_000


class ChangeFeed:
    def __init__(self) -> None:
        self._run, self._count = secrets.token_hex(8), 0
        self._ids: deque[str] = deque(maxlen=MAX_KEPT)
        self._changed = Notifier()

    @property
    def cursor(self) -> str:
        return f"{self._run} {self._count}"

    def add(self, ids: Iterable[str]) -> None:
        for id in ids:
            self._ids.append(id)
            self._count += 1
            self._changed.notify()

    async def since(self, cursor: str, seconds: float) -> list[str] | None:
        """It waits that long for a change. None if that is not known."""
        if cursor == self.cursor:
            await self._changed.wait(seconds)
        run, _, count = cursor.partition(" ")
        if run != self._run or not 0 <= (behind := self._count - int(count)) <= len(self._ids):
            return None
        return list(islice(reversed(self._ids), behind))
