"""Every hand of a match's finished rounds. What counts as finished is read from the newest public frame."""

from collections.abc import Mapping
from itertools import islice

import orjson
from cachetools import LRUCache
from grpc import aio

from fairtable_domain.frames import open_frame
from fairtable_domain.match_ids import engine_of
from fairtable_domain.match_settings import rules_named
from fairtable_domain.stored_history import stored_history
from fairtable_proto.v1.engine_pb2 import InspectRequest
from fairtable_proto.v1.engine_pb2_grpc import EngineServiceStub
from fairtable_rules.analysis_parts import Rounds, has_rounds
from fairtable_runtime.rpc import call
from fairtable_runtime.thread_pool import BoundedExecutor

MAX_CACHED = 32


def finished_rounds(rules: Rounds, events: bytes, public_seq: int, in_play: int | None) -> list[bytes]:
    """The event that ends a round also deals the next, so its frame belongs to the next."""
    frames = []
    for match in islice(stored_history(events), public_seq):
        if rules.round_of(match.terms.rules.view(match.state, None)) == in_play:
            break
        frames.append(open_frame(match))
    return frames


class Commentary:
    def __init__(self, engines: Mapping[str, aio.Channel]) -> None:
        self._engines = engines
        self._executor = BoundedExecutor("commentaries", threads=1, queue=64)
        self._cache: LRUCache[tuple[str, int | None], list[bytes]] = LRUCache(MAX_CACHED)

    async def frames(self, public_frame: bytes) -> list[bytes]:
        """From the first, with no gap."""
        public = orjson.loads(public_frame)
        if not has_rounds(rules := rules_named(public["rules"])):
            return []
        match, in_play = public["id"], None if public["complete"] else rules.round_of(public["view"])
        if (frames := self._cache.get((match, in_play))) is None:
            engine = EngineServiceStub(self._engines[engine_of(match)])
            events = (await call(engine.Inspect, InspectRequest(match=match, thorough=True))).record
            frames = await self._executor.run(lambda: finished_rounds(rules, events, public["seq"], in_play))
            self._cache[match, in_play] = frames
        return frames
