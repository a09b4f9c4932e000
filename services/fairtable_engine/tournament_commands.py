"""What a tournament's orders add to one of its matches. Pure."""

from fairtable_engine.live_match import LiveMatch
from fairtable_engine.player_commands import NewEvent
from fairtable_proto.v1.engine_pb2 import CloseTableRequest, ReassignSeatRequest
from fairtable_runtime.rpc.errors import ApiError


def close_table(live: LiveMatch, request: CloseTableRequest) -> list[NewEvent]:
    match, closed = live.match, {"reason": request.reason, "why": request.why}
    _check_tournament(live)
    why = request.why or "The tournament has taken this match back."
    annul = {"by": "host", "why": why, "kind": "annul", "places": None, "closed": closed}
    if match.result:
        # Such as a forfeit. If a smaller table followed it, that one has the result, and is closed in its turn.
        settled = match.result.closed or match.result.next
        return [] if settled else [NewEvent("ruled", annul | {"name": None, "case": None, "ruling": "closed"})]
    if not match.full:
        return [NewEvent("ended", {"places": None, "reason": "abandoned", "by": "host", "closed": closed})]
    return [NewEvent("ruled", annul), NewEvent("ended", {"places": None, "reason": "ruling", "closed": closed})]


def reassign_seat(live: LiveMatch, request: ReassignSeatRequest) -> list[NewEvent]:
    match, player = live.match, request.player
    _check_tournament(live)
    if request.seat >= len(match.seats):
        raise ApiError("invalid", f"there is no seat {request.seat}")
    if match.result or player.id in match.terms.reserved:
        return []
    taker = {"seat": request.seat, "player": player.id, "name": player.name}
    return [NewEvent("reassigned", taker | {"by": "host", "why": "entry_moved"})]


def _check_tournament(live: LiveMatch) -> None:
    if not live.match.terms.tournament:
        raise ApiError("forbidden", "this match belongs to no tournament")
