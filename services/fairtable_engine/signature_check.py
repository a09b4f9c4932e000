"""Checks a player's signature when their command comes. Nothing in the engine checks it again."""

from typing import Any

from fairtable_proto.v1.engine_pb2 import Act, ResignRequest, SitRequest
from fairtable_record import Match
from fairtable_record.player_signatures import BadSignature, UnknownHistory, check_all_given, check_signature
from fairtable_runtime.rpc import ApiError


def with_signature(
    match: Match, type: str, data: dict[str, Any], request: SitRequest | Act | ResignRequest
) -> dict[str, Any]:
    """The event's data, with the request's signature if it has one."""
    if not request.HasField("signed"):
        return data
    data = data | {field.name: value for field, value in request.signed.ListFields()}
    try:
        check_all_given(type, data)
        check_signature(match.id, type, data, match.hashes)
    except BadSignature as error:
        raise ApiError("bad_signature", str(error)) from None
    except UnknownHistory:
        detail = "`seen` is the hash of no event of this match; read the match again, and sign with its `hash`"
        raise ApiError("stale", detail, "unknown_seen") from None
    return data
