"""The host itself: its key, and whether it is up."""

import asyncio
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Query, Response
from grpc_health.v1.health_pb2 import HealthCheckRequest
from grpc_health.v1.health_pb2_grpc import HealthStub

from fairtable_api.host import HostKey, HostKeys
from fairtable_gateway.http.dependencies import Backends, BackendsDep, TokensDep, as_json, component
from fairtable_proto.v1.engine_pb2 import GetKeyRequest, GetKeyResponse
from fairtable_proto.v1.store_pb2 import CheckStoreRequest
from fairtable_proto.v1.store_pb2_grpc import StoreServiceStub
from fairtable_runtime.rpc import ApiError, call

router = APIRouter(tags=["host"])
probes = APIRouter(tags=["host"])


@router.get("/key")
async def get_key(backends: BackendsDep) -> HostKey:
    """The public key that checks receipts and closing signatures."""
    return HostKey(key=(await _keys(backends)).key)


@router.get("/keys", response_model=HostKeys)
async def get_keys(backends: BackendsDep) -> Response:
    """The public key, and each change of key that led to it."""
    keys = await _keys(backends)
    # The changes are signed lines, so they travel as they were written.
    return as_json(orjson.dumps({"key": keys.key, "successions": orjson.Fragment(keys.successions)}))


async def _keys(backends: Backends) -> GetKeyResponse:
    engine = max(backends.engines.values(), key=lambda engine: engine.up)
    return await call(engine.stub.GetKey, GetKeyRequest())


@probes.get("/healthz")
async def get_health() -> dict[str, str]:
    """The gateway is running."""
    return {"status": "ok"}


@probes.get("/readyz")
async def get_readiness(
    backends: BackendsDep,
    tokens: TokensDep,
    stopping: Annotated[asyncio.Event, component(asyncio.Event)],
    all: Annotated[bool, Query(description="Ready only if every service answers.")] = False,
    stores: Annotated[
        bool, Query(description="A load balancer asks with `false`, so that a full disk does not close the whole site.")
    ] = True,
) -> dict[str, str]:
    """A match can be played through this gateway: it reaches an engine, engines can write, and it is not stopping."""
    if stopping.is_set():
        raise ApiError("unavailable", "this gateway is stopping")
    # What every gateway lacks alike must not close them all: running matches would be cut off, with their clocks on.
    down = {name for name, engine in backends.engines.items() if not engine.up}
    if all:
        down |= await _not_answering(backends)
    elif len(down) < len(backends.engines):
        down = set()
    knows_accounts = tokens.reached_accounts and backends.names.renamings.loaded and backends.site_copy.loaded
    if down := down if knows_accounts else down | {"accounts"}:
        raise ApiError("unavailable", f"not answering: {', '.join(sorted(down))}")
    asked = backends.channels if all else [name for name, engine in backends.engines.items() if engine.up]
    if stores and (troubles := await _store_troubles(backends, sorted(asked))):
        raise ApiError("unavailable", "; ".join(f"{why}: {', '.join(names)}" for why, names in troubles.items()))
    return {"status": "ready"}


async def _store_troubles(backends: Backends, names: list[str]) -> dict[str, list[str]]:
    """The services that cannot write, by cause."""
    troubles: dict[str, list[str]] = {}
    stubs = (StoreServiceStub(backends.channels[name]) for name in names)
    asking = (call(stub.CheckStore, CheckStoreRequest(), 1.5, wait_for_ready=False) for stub in stubs)
    for name, store in zip(names, await asyncio.gather(*asking, return_exceptions=True), strict=True):
        if not isinstance(store, BaseException) and store.trouble:
            troubles.setdefault(store.trouble, []).append(name)
    return troubles


async def _not_answering(backends: Backends) -> set[str]:
    stubs: list[Any] = [HealthStub(channel) for channel in backends.channels.values()]
    checks = (call(stub.Check, HealthCheckRequest(), 1, wait_for_ready=False) for stub in stubs)
    results = await asyncio.gather(*checks, return_exceptions=True)
    return {name for name, result in zip(backends.channels, results, strict=True) if isinstance(result, Exception)}
