"""A match as a picture for a link, and a finished game as an animation."""

from typing import Literal

import orjson
from fastapi import APIRouter, Request, Response

from fairtable_gateway.http.dependencies import AtDesk, Visitor
from fairtable_gateway.http.middleware import caller_of
from fairtable_gateway.http.rate_limits import ANIMATIONS, PICTURES, REPLAYS
from fairtable_gateway.matches.replay_routes import REPLAY_SECONDS
from fairtable_gateway.webapp.image_cache import Darkroom, Order
from fairtable_proto.v1.feed_pb2 import ReplayRequest
from fairtable_runtime.rpc.client import call

Language = Literal["en", "ru"]

router = APIRouter(prefix="/matches", tags=["matches"])
_darkroom = Darkroom()


@router.get("/{id}/preview.png", response_class=Response, responses={200: {"content": {"image/png": {}}}})
async def get_picture(id: str, request: Request, desk: AtDesk, lang: Language = "en") -> Response:
    """1200 × 630 pixels. It shows what the public knows, whoever asks."""
    frame = await desk.frame(id, None)

    async def source() -> bytes:
        return orjson.dumps(frame)

    if not _darkroom.has(order := Order("png", lang, id, frame["seq"])):
        desk.limits.charge(PICTURES, caller_of(request.scope))
    return Response(await _darkroom.picture(order, source), media_type="image/png")


@router.get("/{id}/replay.gif", response_class=Response, responses={200: {"content": {"image/gif": {}}}})
async def get_animation(id: str, visitor: Visitor, request: Request, desk: AtDesk, lang: Language = "en") -> Response:
    """720 × 378 pixels, for whoever may have the record."""
    desk.limits.charge(REPLAYS, caller_of(request.scope))
    # Asked for even when the picture is kept: a player may have it before the public does.
    record = await desk.record(id, visitor)

    async def source() -> bytes:
        return (await call(desk.feed.Replay, ReplayRequest(record=record), REPLAY_SECONDS)).replay

    if not _darkroom.has(order := Order("gif", lang, id, len(record))):
        desk.limits.charge(ANIMATIONS, caller_of(request.scope))
    saved_as = {"Content-Disposition": f'inline; filename="{id}.gif"'}
    return Response(await _darkroom.picture(order, source), headers=saved_as, media_type="image/gif")
