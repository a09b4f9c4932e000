"""A record as frames with every hand shown: of a match played here, or from a file."""

import asyncio
import gzip

from fastapi import APIRouter, Request, Response

from fairtable_api.matches import Replay
from fairtable_gateway.http.compression import encoding_headers, takes_gzip
from fairtable_gateway.http.dependencies import Backends, BackendsDep, LimitsDep, OptionalPlayer
from fairtable_gateway.http.rate_limits import REPLAYS
from fairtable_gateway.matches.views import fetch_record, present_names_in
from fairtable_proto.v1.feed_pb2 import ReplayRequest
from fairtable_runtime.rpc import call

REPLAY_SECONDS = 20
FILE_BODY = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}

router = APIRouter(tags=["matches"])


@router.get("/matches/{id}/replay", response_model=Replay)
async def get_replay(
    id: str, viewer: OptionalPlayer, request: Request, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """For whoever may have the record."""
    with limits.charge_unless_full(REPLAYS):
        backends.engine_of(id)
        record = await fetch_record(backends, id, viewer)
        asked = ReplayRequest(record=record, names=await present_names_in(backends, record))
        return await _replay(asked, request, backends)


@router.post("/replays", response_model=Replay, openapi_extra={"requestBody": FILE_BODY})
async def replay_file(request: Request, backends: BackendsDep) -> Response:
    """The body is a record file from any host. Nothing is kept."""
    return await _replay(ReplayRequest(record=await request.body(), uploaded=True), request, backends)


async def _replay(asked: ReplayRequest, request: Request, backends: Backends) -> Response:
    gzipped, pass_on = (await call(backends.feed.Replay, asked, REPLAY_SECONDS)).replay, takes_gzip(request)
    content = gzipped if pass_on else await asyncio.to_thread(gzip.decompress, gzipped)
    return Response(content, 200, encoding_headers(pass_on), "application/json")
