"""A match's frame and record, as one viewer may know them."""

import re
from typing import Any

import orjson

from fairtable_domain.present_names import tournaments_in
from fairtable_gateway.http.dependencies import Backends
from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.engine_pb2 import GetRecordRequest, LookRequest
from fairtable_proto.v1.feed_pb2 import GetFrameRequest
from fairtable_runtime.rpc import call

_PLAYER_IN_A_RECORD = re.compile(rb'"(?:player|by)":"([pb][0-9a-f]{20})"')


async def fetch_frame(backends: Backends, match: str, viewer: Player | None) -> dict[str, Any]:
    """From the engine if the viewer has a seat, else from the feed."""
    engine, own = backends.engine_of(match), b""
    if viewer:
        own = (await call(engine.stub.Look, LookRequest(match=match, player=viewer.id))).frame
    text = own or (await call(backends.feed.GetFrame, GetFrameRequest(match=match))).frame
    frame: dict[str, Any] = orjson.loads(await backends.names.apply(text))
    return frame


async def fetch_record(backends: Backends, match: str, viewer: Player | None) -> bytes:
    request = GetRecordRequest(match=match, player=viewer.id if viewer else "")
    return (await call(backends.keeper_of(match).stub.GetRecord, request)).record


async def present_names_in(backends: Backends, record: bytes) -> dict[str, str]:
    """By id, what to call a record's players and arbiters in its replay, where that may differ from what was signed."""
    await backends.names.given.load(tournaments := tournaments_in(record))
    tournament, players = min(tournaments, default=None), {id.decode() for id in _PLAYER_IN_A_RECORD.findall(record)}
    return {player: name for player in sorted(players) if (name := backends.names.name_of(player, tournament))}
