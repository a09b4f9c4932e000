"""The players whose tokens a gateway must drop from its cache, as after a sign-out or a ban.

It lives in memory. A gateway that asks after a restart, or from too far back, is told to drop them all.
"""

import secrets
from collections import deque
from collections.abc import Iterable
from itertools import islice

from fairtable_runtime.asyncutil import Notifier

MAX_KEPT = 10_000
WAIT_SECONDS = 2


class RevocationFeed:
    def __init__(self) -> None:
        self._run, self._count = secrets.token_hex(8), 0
        self._players: deque[str] = deque(maxlen=MAX_KEPT)
        self._changed = Notifier()

    @property
    def cursor(self) -> str:
        return f"{self._run} {self._count}"

    def add(self, players: Iterable[str]) -> None:
        for player in players:
            self._players.append(player)
            self._count += 1
            self._changed.notify()

    async def since(self, cursor: str) -> list[str] | None:
        """None if that is not known."""
        if cursor == self.cursor:
            await self._changed.wait(WAIT_SECONDS)
        run, _, count = cursor.partition(" ")
        if run != self._run or not 0 <= (behind := self._count - int(count)) <= len(self._players):
            return None
        return list(islice(reversed(self._players), behind))
