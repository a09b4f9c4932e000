"""A record as frames with every hand shown: of a match played here, or from a file."""

import asyncio
import gzip

from fastapi import APIRouter, Request, Response

from fairtable_gateway.http import responses
from fairtable_gateway.http.compression import encoding_headers, takes_gzip
from fairtable_gateway.http.dependencies import AtDesk, Desk, Visitor
from fairtable_gateway.http.middleware import caller_of
from fairtable_gateway.http.rate_limits import REPLAYS
from fairtable_proto.v1.feed_pb2 import ReplayRequest
from fairtable_runtime.rpc.client import call

REPLAY_SECONDS = 20
FILE_BODY = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}

router = APIRouter(tags=["matches"])


@router.get("/matches/{id}/replay", response_model=responses.Replay)
async def get_replay(id: str, visitor: Visitor, request: Request, desk: AtDesk) -> Response:
    """For whoever may have the record."""
    desk.limits.charge(REPLAYS, caller_of(request.scope))
    return await _replay(ReplayRequest(record=await desk.record(id, visitor)), request, desk)


@router.post("/replays", response_model=responses.Replay, openapi_extra={"requestBody": FILE_BODY})
async def replay_file(request: Request, desk: AtDesk) -> Response:
    """The body is a record file from any host. Nothing is kept."""
    return await _replay(ReplayRequest(record=await request.body(), uploaded=True), request, desk)


async def _replay(asked: ReplayRequest, request: Request, desk: Desk) -> Response:
    packed, pass_on = (await call(desk.feed.Replay, asked, REPLAY_SECONDS)).replay, takes_gzip(request)
    content = packed if pass_on else await asyncio.to_thread(gzip.decompress, packed)
    return Response(content, 200, encoding_headers(pass_on), "application/json")
