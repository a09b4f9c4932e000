"""How many watch each match and tournament. The feed adds up what every gateway tells it."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fairtable_gateway.http.dependencies import Backends
from fairtable_gateway.spectating.polling import poll_while_watched
from fairtable_proto.v1.feed_pb2 import CountRequest
from fairtable_runtime.retries import attempt
from fairtable_runtime.rpc import call

REPORT_SECONDS = 1.0


class ViewerCounts:
    def __init__(self, backends: Backends) -> None:
        self._backends, self._gateway = backends, secrets.token_hex(8)
        self._sources: dict[Callable[[], dict[str, int]], Callable[[], None]] = {}
        self._reporting: asyncio.Task[None] | None = None
        self.totals: Counter[str] = Counter()

    @contextmanager
    def including(self, count: Callable[[], dict[str, int]], on_totals: Callable[[], None]) -> Iterator[None]:
        """`count` gives viewers here by id, with 0 for an id that is only of interest."""
        self._sources[count] = on_totals
        if self._reporting is None or self._reporting.done():
            self._reporting = poll_while_watched(self._report)
        try:
            yield
        finally:
            del self._sources[count]

    async def of(self, id: str) -> int:
        return (await call(self._backends.feed.Count, CountRequest(viewers={id: 0}))).viewers[id]

    async def _report(self) -> None:
        while True:
            here: Counter[str] = Counter()
            for count in self._sources:
                here.update(count())
            with attempt("count viewers"):
                answer = await call(self._backends.feed.Count, CountRequest(gateway=self._gateway, viewers=here))
                self.totals = Counter(dict(answer.viewers))
                for on_totals in list(self._sources.values()):
                    on_totals()
            if not here and not self._sources:
                return
            await asyncio.sleep(REPORT_SECONDS)
