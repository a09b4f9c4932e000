"""How much of the room for analysis one asker may take, and how much is kept for accounts and for tournaments."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from fairtable_proto.v1.bots_pb2 import Asker
from fairtable_runtime.rpc import ApiError


class Parts(NamedTuple):
    """The first is what one asker may have. The others are how many may be under way, for anybody, as they ask."""

    one_asker: int
    guests: int
    accounts: int
    tournaments: int


OF_POSITIONS, OF_MATCHES = Parts(15, 30, 40, 46), Parts(2, 3, 4, 4)
"""Each match that is being analysed has a position waiting too, so these leave room for that."""


class AnalysisShares:
    def __init__(self, what: str, parts: Parts) -> None:
        self._what, self._parts = what, parts
        self._held: Counter[str] = Counter()

    @contextmanager
    def place_for(self, asker: Asker | None, of_tournament: bool = False) -> Iterator[None]:
        """An older gateway names no asker."""
        id, parts = asker.id if asker else "", self._parts
        ceiling = (
            parts.tournaments if of_tournament else parts.accounts if asker and asker.has_account else parts.guests
        )
        if id and (self._held[id] >= parts.one_asker or self._held.total() >= ceiling):
            raise ApiError("full", f"too many {self._what} are being analysed; try again in a moment")
        self._held[id] += 1
        try:
            yield
        finally:
            self._held[id] -= 1
            if not self._held[id]:
                del self._held[id]
