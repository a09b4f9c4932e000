"""A match as a picture for a link, and a finished game as an animation."""

from typing import Literal

import orjson
from fastapi import APIRouter, Response

from fairtable_gateway.http.dependencies import BackendsDep, LimitsDep, OptionalPlayer
from fairtable_gateway.http.rate_limits import ANIMATIONS, PICTURES, REPLAYS, CallerLimits, Shared
from fairtable_gateway.matches.replay_routes import REPLAY_SECONDS
from fairtable_gateway.matches.views import fetch_frame, fetch_record, present_names_in
from fairtable_gateway.webapp.image_cache import MOST_WAITING, ImageCache, ImageKey, Source
from fairtable_pictures.messages import MESSAGES
from fairtable_proto.v1.feed_pb2 import ReplayRequest
from fairtable_runtime.rpc import call

Language = Literal[*MESSAGES]  # type: ignore[valid-type]

router = APIRouter(prefix="/matches", tags=["matches"])
_image_cache = ImageCache()


@router.get("/{id}/preview.png", response_class=Response, responses={200: {"content": {"image/png": {}}}})
async def get_picture(id: str, backends: BackendsDep, limits: LimitsDep, lang: Language = "en") -> Response:
    """1200 × 630 pixels. It shows what the public knows, whoever asks."""
    frame = await fetch_frame(backends, id, None)

    async def source() -> bytes:
        return orjson.dumps(frame)

    names = tuple(player["name"] for player in frame["players"] if player)
    picture = await _picture(ImageKey("png", lang, id, frame["seq"], names), source, PICTURES, limits)
    return Response(picture, media_type="image/png")


@router.get("/{id}/replay.gif", response_class=Response, responses={200: {"content": {"image/gif": {}}}})
async def get_animation(
    id: str, viewer: OptionalPlayer, backends: BackendsDep, limits: LimitsDep, lang: Language = "en"
) -> Response:
    """720 × 378 pixels, for whoever may have the record. It shows what the public saw."""
    with limits.charge_unless_full(REPLAYS):
        # Asked for even when the picture is kept: a player may have it before the public does.
        record = await fetch_record(backends, id, viewer)
        names = await present_names_in(backends, record)

        async def source() -> bytes:
            request = ReplayRequest(record=record, names=names, hide_hands=True)
            return (await call(backends.feed.Replay, request, REPLAY_SECONDS)).replay

        key = ImageKey("gif", lang, id, len(record), (*names, *names.values()))
        picture = await _picture(key, source, ANIMATIONS, limits)
    return Response(picture, headers={"Content-Disposition": f'inline; filename="{id}.gif"'}, media_type="image/gif")


async def _picture(key: ImageKey, source: Source, rate: Shared, limits: CallerLimits) -> bytes:
    """Only one that has yet to be drawn costs anything."""
    if _image_cache.has(key):
        return await _image_cache.picture(key, source)
    with limits.charge_unless_full(rate), limits.place_in_queue(f"{key.kind} pictures", MOST_WAITING[key.kind]):
        return await _image_cache.picture(key, source)
