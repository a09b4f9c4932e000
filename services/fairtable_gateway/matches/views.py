"""A match's frame and record, as one viewer may know them."""

from typing import Any

import orjson

from fairtable_gateway.http.dependencies import Backends
from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.engine_pb2 import GetRecordRequest, LookRequest
from fairtable_proto.v1.feed_pb2 import GetFrameRequest
from fairtable_runtime.rpc import call


async def fetch_frame(backends: Backends, match: str, viewer: Player | None) -> dict[str, Any]:
    """From the engine if the viewer has a seat, else from the feed."""
    engine, own = backends.engine_of(match), b""
    if viewer:
        own = (await call(engine.stub.Look, LookRequest(match=match, player=viewer.id))).frame
    frame: dict[str, Any] = orjson.loads(
        own or (await call(backends.feed.GetFrame, GetFrameRequest(match=match))).frame
    )
    return frame


async def fetch_record(backends: Backends, match: str, viewer: Player | None) -> bytes:
    request = GetRecordRequest(match=match, player=viewer.id if viewer else "")
    return (await call(backends.engine_of(match).stub.GetRecord, request)).record
