"""The dealer's gRPC servicer."""

import secrets
from typing import Any

import orjson

from fairtable_dealer.match_secret import DRAWN, NONCES_FIXED, REVEALED, MatchSecret
from fairtable_domain.errors import no_such_match
from fairtable_proto.v1 import dealer_pb2 as pb
from fairtable_proto.v1.dealer_pb2_grpc import DealerServiceServicer
from fairtable_record import commitment_to, shuffled
from fairtable_runtime.storage import EventRecord, EventStore


class DealerRpc(DealerServiceServicer):
    """It holds nothing in memory: of two calls that race, the store refuses one, and its caller asks again."""

    def __init__(self, store: EventStore) -> None:
        self._store = store

    async def Commit(self, request: pb.CommitRequest, context: Any) -> pb.CommitResponse:
        state = await self._load(request.match)
        if not state.version:
            state = await self._append(request.match, state, DRAWN, secret=secrets.token_hex(32))
        return pb.CommitResponse(commitment=commitment_to(state.secret))

    async def Shuffle(self, request: pb.ShuffleRequest, context: Any) -> pb.ShuffleResponse:
        state, nonces = await self._committed(request.match), tuple(request.nonces)
        state.check_shuffle(nonces)
        if state.nonces is None:
            await self._append(request.match, state, NONCES_FIXED, nonces=nonces)
        return pb.ShuffleResponse(cards=shuffled(state.secret, request.match, nonces, request.number, request.cards))

    async def Reveal(self, request: pb.RevealRequest, context: Any) -> pb.RevealResponse:
        state = await self._committed(request.match)
        if not state.revealed:
            await self._append(request.match, state, REVEALED)
        return pb.RevealResponse(secret=state.secret.hex())

    async def _load(self, match: str) -> MatchSecret:
        state = MatchSecret()
        for entry in await self._store.read(match):
            state = state.after(entry.topic, orjson.loads(entry.body))
        return state

    async def _committed(self, match: str) -> MatchSecret:
        if not (state := await self._load(match)).version:
            raise no_such_match()
        return state

    async def _append(self, match: str, state: MatchSecret, topic: str, **data: Any) -> MatchSecret:
        state = state.after(topic, data)
        await self._store.commit([EventRecord(match, state.version, topic, orjson.dumps(data))])
        return state
