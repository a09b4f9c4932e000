"""Open matches that the installed game cannot replay. Their clocks stand still until a release of it can."""

from collections.abc import Callable

from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import EventStore, IndexRow
from fairtable_runtime.storage.recorder import ERASABLE

_TABLE = ERASABLE + "set-aside matches"


class SetAsideMatches:
    """Each keeps the time at which it stopped, so that the engine's stored last contact can go on without it."""

    def __init__(self, store: EventStore, report: Callable[[str], None]) -> None:
        self._store, self._report = store, report
        self._ids: set[str] = set()
        self.stopped_at: dict[str, int] = {}
        """As it is stored, so after a start it also has those that can be replayed again."""

    async def load(self) -> None:
        self.stopped_at = {id: int(at) for id, at in await self._store.scan(_TABLE)}

    def add(self, match_id: str, why: ApiError) -> None:
        if not self._ids:
            self._report(f"open matches such as {match_id} cannot go on: {why}")
        self._ids.add(match_id)

    async def save(self, last_contact: int) -> None:
        """Call it before the stored last contact moves on, and only once every other match has its time back."""
        if self._ids != self.stopped_at.keys():
            stopped_at = {id: self.stopped_at.get(id, last_contact) for id in self._ids}
            rows = [IndexRow(_TABLE, id, None) for id in self.stopped_at.keys() - self._ids]
            rows += [IndexRow(_TABLE, id, b"%d" % at) for id, at in stopped_at.items()]
            await self._store.commit([], erasable=rows)
            self.stopped_at = stopped_at
