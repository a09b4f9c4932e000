"""A rematch is offered by opening its table, and accepted by sitting down at it. Pure."""

import hashlib
from typing import Any

from fairtable_domain.slow_games import slow_move_ms
from fairtable_engine.match_setup import KEPT_FOR_A_REMATCH
from fairtable_engine.player_commands import seat_of
from fairtable_engine.published_events import public_at
from fairtable_proto.v1.engine_pb2 import RematchOffer
from fairtable_record import Match
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import ApiError

REMATCH_SEATING = 120 * 1000


def rematch_request(match: Match) -> str:
    """What finds a match's latest rematch. Its id is drawn at random, or a spectator could look for it."""
    return hashlib.sha256(f"rematch {match.id}".encode()).hexdigest()


def rematch_data(match: Match, player: str, earlier: Match | None) -> dict[str, Any]:
    # Asked first, so that the refusal tells a spectator nothing of how the match stands.
    asker = seat_of(match, player)
    if not match.result:
        raise ApiError("not_over", "a rematch can be asked for once the match is over")
    if not match.full:
        raise ApiError("not_started", "this match never started; open a new table")
    if match.terms.tournament:
        raise ApiError("forbidden", "a tournament's match has no rematch; open a new table")
    seats = [seat for seat in match.seats if seat]
    data = {name: value for name, value in match.created.data.items() if name in KEPT_FOR_A_REMATCH}
    if match.terms.spectator_delay:
        data["listed_from"] = max(public_at(match), public_at(earlier) if earlier else 0)
    return data | {
        # Friends who could rate their own rematches could hand each other points.
        "rated": False,
        "seating": slow_move_ms(match.terms.clock) or REMATCH_SEATING,
        "reserved": [seat.player for seat in seats[1:] + seats[:1]],
        "creator": {"player": player, "name": seats[asker].name},
        "request": rematch_request(match),
        "rematch": True,
    }


def may_offer(earlier: Match | None, player: str) -> bool:
    """Whoever has been declined cannot pester the others, who can still make an offer of their own."""
    if earlier is None:
        return True
    return earlier.result is not None and (_status(earlier) != "declined" or earlier.terms.creator != player)


def offer_in(rematch: Match | None, player: str) -> RematchOffer:
    if rematch is None:
        return RematchOffer(status="none", may_offer=True)
    status = _status(rematch)
    return RematchOffer(
        status=status,
        table=rematch.id,
        by=rematch.terms.creator or "",
        accepted=rematch.seat_of(player) is not None,
        left_ms=max(0, rematch.seating_deadline - now()) if status == "offered" else None,
        may_offer=may_offer(rematch, player),
    )


def _status(rematch: Match) -> str:
    if not rematch.result:
        return "playing" if rematch.full else "offered"
    if rematch.full:
        return "played"
    # An older release gave no reason, and the host's other reasons leave nothing on offer either.
    return why if (why := rematch.result.unplayed) in ("declined", "withdrawn") and why else "expired"
