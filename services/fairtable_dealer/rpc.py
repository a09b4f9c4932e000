"""The dealer's gRPC face."""

import secrets
from typing import Any

import orjson

from fairtable_dealer.match_secret import CUT, DRAWN, REVEALED, MatchSecret
from fairtable_domain.errors import no_such_match
from fairtable_proto.v1 import dealer_pb2 as pb
from fairtable_proto.v1.dealer_pb2_grpc import DealerServiceServicer
from fairtable_record import commitment_to, shuffled
from fairtable_runtime.storage.event_store import EventRecord, EventStore


class DealerRpc(DealerServiceServicer):
    """It holds nothing in memory: of two calls that race, the store refuses one, and its caller asks again."""

    def __init__(self, store: EventStore) -> None:
        self._store = store

    async def Commit(self, request: pb.CommitRequest, context: Any) -> pb.CommitResponse:
        shoe = await self._load(request.match)
        if not shoe.version:
            shoe = await self._append(request.match, shoe, DRAWN, secret=secrets.token_hex(32))
        return pb.CommitResponse(commitment=commitment_to(shoe.secret))

    async def Shuffle(self, request: pb.ShuffleRequest, context: Any) -> pb.ShuffleResponse:
        shoe, nonces = await self._committed(request.match), tuple(request.nonces)
        shoe.check_shuffle(nonces)
        if shoe.nonces is None:
            await self._append(request.match, shoe, CUT, nonces=nonces)
        return pb.ShuffleResponse(cards=shuffled(shoe.secret, request.match, nonces, request.number, request.cards))

    async def Reveal(self, request: pb.RevealRequest, context: Any) -> pb.RevealResponse:
        shoe = await self._committed(request.match)
        if not shoe.revealed:
            await self._append(request.match, shoe, REVEALED)
        return pb.RevealResponse(secret=shoe.secret.hex())

    async def _load(self, match: str) -> MatchSecret:
        shoe = MatchSecret()
        for entry in await self._store.read(match):
            shoe = shoe.after(entry.topic, orjson.loads(entry.body))
        return shoe

    async def _committed(self, match: str) -> MatchSecret:
        if not (shoe := await self._load(match)).version:
            raise no_such_match()
        return shoe

    async def _append(self, match: str, shoe: MatchSecret, topic: str, **data: Any) -> MatchSecret:
        shoe = shoe.after(topic, data)
        await self._store.commit([EventRecord(match, shoe.version, topic, orjson.dumps(data))])
        return shoe
