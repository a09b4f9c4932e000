"""A guest who signs in takes their seats, entries and place in a queue to the account."""

import asyncio
import contextlib

from fairtable_gateway.http.dependencies import Backends
from fairtable_proto.v1.facts_pb2 import CatchUpRequest
from fairtable_proto.v1.facts_pb2_grpc import FactsServiceStub
from fairtable_runtime.rpc import ApiError, call

SECONDS = 3


async def await_handover(backends: Backends) -> None:
    """So that the account's first request finds them. A service that is away hands them over when it is back."""

    async def catch_up(service: str) -> None:
        with contextlib.suppress(ApiError):
            stub = FactsServiceStub(backends.channels[service])
            await call(stub.CatchUp, CatchUpRequest(producer="accounts"), SECONDS, wait_for_ready=False)

    await asyncio.gather(*map(catch_up, (*backends.engines, "matchmaking", "tournaments")))
