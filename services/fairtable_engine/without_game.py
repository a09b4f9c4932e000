"""The engine of a game that is not installed. It serves its facts and records, and writes nothing.

It does not note the gateways' heartbeats either, so once the game is back all this time is an outage.
"""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import orjson
from grpc import aio

from fairtable_domain.errors import game_not_installed
from fairtable_engine.signer import Signer
from fairtable_engine.stored_matches import last_inspection, sealed_record
from fairtable_proto.v1 import engine_pb2 as pb
from fairtable_runtime.storage import EventStore


class EngineWithoutGameRpc:
    def __init__(self, game: str, store: EventStore, signer: Signer) -> None:
        self._game, self._store, self._signer = game, store, signer

    def __getattr__(self, rpc: str) -> Any:
        """Every RPC that is not written out below."""
        return self._refuse

    async def _refuse(self, request: Any, context: Any) -> None:
        raise game_not_installed(self._game)

    async def GetKey(self, request: pb.GetKeyRequest, context: Any) -> pb.GetKeyResponse:
        return pb.GetKeyResponse(key=self._signer.key.public, successions=orjson.dumps(self._signer.successions))

    async def GetRecord(self, request: pb.GetRecordRequest, context: Any) -> pb.GetRecordResponse:
        return pb.GetRecordResponse(record=await sealed_record(self._store, request.match))

    async def Inspect(self, request: pb.InspectRequest, context: Any) -> pb.InspectResponse:
        if request.thorough:
            raise game_not_installed(self._game)
        return await last_inspection(self._store, request.match)

    async def Link(self, batches: AsyncIterator[pb.LinkRequest], context: Any) -> AsyncIterator[pb.LinkResponse]:
        refusal = game_not_installed(self._game).message()
        yield pb.LinkResponse()
        # This is how gRPC says that the server stopped between two reads.
        with suppress(aio.BaseError):
            async for batch in batches:
                if notices := [pb.Notice(id=order.id, refusal=refusal) for order in batch.orders]:
                    yield pb.LinkResponse(notices=notices)
