"""The gRPC servicer for the archive."""

import asyncio
from collections.abc import Sequence
from typing import Any

import orjson

from fairtable_proto.v1 import archive_pb2 as pb
from fairtable_proto.v1.archive_pb2_grpc import ArchiveServiceServicer
from fairtable_record import HostKey
from fairtable_record.checkpoint import Checkpoint
from fairtable_review.archive.reactions import ArchiveUpdater
from fairtable_runtime.asyncutil import now
from fairtable_runtime.messaging.consumer import Consumer

MAX_PAGE = 1000


class ArchiveRpc(ArchiveServiceServicer):
    def __init__(self, updater: ArchiveUpdater, producers: Sequence[Consumer], key: HostKey) -> None:
        self._updater, self._log, self._producers, self._key = updater, updater.log, producers, key

    async def SearchArchive(self, request: pb.SearchArchiveRequest, context: Any) -> pb.SearchArchiveResponse:
        if not request.before:
            await self._catch_up()
        request.limit = _page(request.limit)
        return await self._updater.matches.search(request)

    async def ListLastMatches(self, request: pb.ListLastMatchesRequest, context: Any) -> pb.ListLastMatchesResponse:
        await self._catch_up()
        found: dict[str, pb.ArchivedMatch] = {}
        for player in request.players:
            if len(found) < _page(request.limit) and await self._updater.matches.has_played(player, request.reader):
                search = pb.SearchArchiveRequest(
                    reader=request.reader, player=player, tournament=request.tournament, limit=1
                )
                if newest := (await self._updater.matches.search(search)).matches:
                    found[player] = newest[0]
        return pb.ListLastMatchesResponse(matches=found)

    async def GetCheckpoint(self, request: pb.GetCheckpointRequest, context: Any) -> pb.GetCheckpointResponse:
        await self._catch_up()
        tree = await self._log.frontier()
        checkpoint = Checkpoint.signed(self._key, tree.size, tree.root.hex(), now())
        return pb.GetCheckpointResponse(checkpoint=orjson.dumps(checkpoint))

    async def ListLeaves(self, request: pb.ListLeavesRequest, context: Any) -> pb.ListLeavesResponse:
        if request.subject:
            await self._catch_up()
        leaves = await self._log.leaves(request.start, _page(request.limit), request.subject)
        return pb.ListLeavesResponse(leaves=[pb.Leaf(index=index, text=text) for index, text in leaves])

    async def ProveInclusion(self, request: pb.ProveInclusionRequest, context: Any) -> pb.ProveInclusionResponse:
        return pb.ProveInclusionResponse(proof=await self._log.inclusion(request.index, request.size))

    async def ProveConsistency(self, request: pb.ProveConsistencyRequest, context: Any) -> pb.ProveConsistencyResponse:
        return pb.ProveConsistencyResponse(proof=await self._log.consistency(request.old, request.size))

    async def _catch_up(self) -> None:
        """If a producer is down, what has been received so far is still true."""
        await asyncio.gather(*(producer.catch_up() for producer in self._producers))
        await self._updater.catch_up()


def _page(limit: int) -> int:
    return min(limit or MAX_PAGE, MAX_PAGE)
