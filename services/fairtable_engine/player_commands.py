"""Checks a player's command (a move, sitting down, resigning), and gives its event or refuses it. Pure.

A command that already succeeded gives the same event again, so repeating one is harmless.
"""

from typing import Any, NamedTuple

from fairtable_domain.errors import refused_action
from fairtable_domain.house_bots import house_bots
from fairtable_domain.match_settings import look_field
from fairtable_engine.live_match import LiveMatch
from fairtable_engine.signature_check import with_signature
from fairtable_proto.v1.engine_pb2 import Act, ResignRequest, SeatBotRequest, SitRequest
from fairtable_record import Event, Match
from fairtable_record.players import is_bot, is_house_bot
from fairtable_record.referee import LONGEST_NONCE
from fairtable_rules import Played, RulesError
from fairtable_runtime.rpc import ApiError


class NewEvent(NamedTuple):
    type: str
    data: dict[str, Any]
    played: Played[Any] | None = None
    """What the rules made of a player's action, so that they need not be asked twice."""
    opens: dict[str, Any] | None = None
    """The `created` data of the match that it names as `next`, to be committed along with it."""


def sit(live: LiveMatch, request: SitRequest) -> NewEvent | Event:
    match, player = live.match, request.player
    wanted = request.seat if request.HasField("seat") else None
    if request.commitment and request.commitment.lower() != match.terms.commitment:
        raise ApiError("wrong_commitment", "that is not this table's commitment; look at the table again")
    if (taken := match.seat_of(player.id)) is not None and (seated := live.find("seated", taken)):
        if wanted not in (None, taken):
            raise ApiError("already_seated", f"you already have seat {taken} at this table")
        return seated
    if match.full:
        raise ApiError("table_full", "every seat at this table is taken")
    if match.result:
        raise ApiError("match_over", "this table has closed")
    if player.id in match.created.data.get("kept_out", ()):
        raise ApiError("kept_out", "you left this table, or never moved at it; choose another")
    if len(request.nonce) > LONGEST_NONCE:
        raise ApiError("invalid", f"a nonce has at most {LONGEST_NONCE} characters")
    if is_bot(player.id) and not is_house_bot(player.id) and not _invites(match, player.id):
        raise ApiError("seat_reserved", "a bot sits only where it is invited: by a seat held for it, or a private link")
    data = {"seat": _seat_for(match, player.id, wanted), "player": player.id, "name": player.name}
    data |= {"nonce": request.nonce, "commitment": match.terms.commitment} | look_field(request.look)
    return NewEvent("seated", with_signature(match, "seated", data, request))


def seat_bot(live: LiveMatch, request: SeatBotRequest) -> NewEvent | Event:
    """Its nonce is empty, so the host gains no say in the shuffle even if its bot sits last."""
    match, bots = live.match, house_bots(request.level)
    wanted = request.seat if request.HasField("seat") else None
    if not match.terms.creator or (request.by != match.terms.creator and match.seat_of(request.by) is None):
        raise ApiError("forbidden", "a bot is seated at a friendly table, by its creator or someone who sits at it")
    if not match.terms.private and request.by in strangers_at(match):
        raise ApiError("forbidden", "at a listed table, only its creator or someone whom they invited can seat a bot")
    if wanted is not None and (seated := live.find("seated", wanted)) and seated.data["player"] in (b.id for b in bots):
        return seated
    if (bot := next((bot for bot in bots if match.seat_of(bot.id) is None), None)) is None:
        raise ApiError("invalid", "there is no such level")
    held = {*match.terms.reserved, *(seat.player for seat in match.seats if seat)}
    if sum(is_house_bot(player or "") for player in held) + 1 >= len(match.seats) and not match.full:
        raise ApiError("seat_reserved", "one seat is kept for a player")
    return sit(live, SitRequest(player=bot, seat=wanted))


def _invites(match: Match, player: str) -> bool:
    return match.terms.private or player in (match.terms.creator, *match.terms.reserved)


def _seat_for(match: Match, player: str, wanted: int | None) -> int:
    held = match.terms.reserved or (None,) * len(match.seats)
    if wanted is not None and wanted >= len(held):
        raise ApiError("invalid", f"there is no seat {wanted}; this table has seats 0 to {len(held) - 1}")
    if wanted is not None and match.seats[wanted]:
        raise ApiError("seat_taken", f"seat {wanted} is taken")
    if player in held:
        if wanted not in (None, own := held.index(player)):
            raise ApiError("seat_reserved", f"your seat is {own}, not {wanted}")
        return own
    for seat, taken in enumerate(match.seats):
        if not taken and held[seat] is None and wanted in (None, seat):
            return seat
    what = "every free seat" if wanted is None else f"seat {wanted}"
    raise ApiError("seat_reserved", f"{what} is held for someone else")


def act(live: LiveMatch, request: Act) -> NewEvent | Event:
    """Checks a move: that it is new, that it is this player's turn, and that the game's rules allow it."""
    match = live.match
    seat = seat_of(match, request.player)
    if earlier := live.by_key.get((seat, request.key)):
        data = earlier.data
        if request.step != data["step"] or request.action not in (data["action"], data.get("sent")):
            detail = f"this key was used for {data['action']} at step {data['step']}; a new action needs a new key"
            raise ApiError("key_reused", detail)
        return earlier
    _check_running(match)
    if match.paused:
        raise ApiError("paused", "the match is paused")
    if request.step != match.step:
        raise ApiError("stale", f"the action answers step {request.step}, but the match is at step {match.step}")
    if seat not in match.to_act:
        raise ApiError("out_of_turn", "it is not your turn")
    try:
        played = match.terms.rules.play(match.state, seat, request.action)
    except RulesError as error:
        raise refused_action(error) from None
    data = {"seat": seat, "step": match.step, "action": played.action, "by": "player", "key": request.key}
    if played.action != request.action:
        # The text is kept as it was sent, so that a client with no rules can sign it and check its receipt.
        data["sent"] = request.action
    return NewEvent("acted", with_signature(match, "acted", data, request), played)


def resign_own_seat(live: LiveMatch, request: ResignRequest) -> NewEvent | Event:
    if isinstance(outcome := resign(live, request.player), Event):
        return outcome
    return NewEvent("resigned", with_signature(live.match, "resigned", outcome.data, request))


def resign(live: LiveMatch, player: str, by: str = "player", why: str = "resignation") -> NewEvent | Event:
    match = live.match
    seat = seat_of(match, player)
    if earlier := live.find("resigned", seat):
        return earlier
    _check_running(match)
    try:
        match.terms.rules.resign(match.state, seat)
    except RulesError as error:
        raise refused_action(error) from None
    return NewEvent("resigned", {"seat": seat, "by": by, "why": why})


def abandon(live: LiveMatch, player: str) -> NewEvent | Event:
    match = live.match
    if player not in (match.terms.creator, *match.terms.reserved) and match.seat_of(player) is None:
        raise ApiError("forbidden", "only its creator, or someone with a seat taken or held, can close a table")
    if match.full:
        raise ApiError("started", "the match has started; resign instead")
    if not match.terms.creator:
        raise ApiError("forbidden", "this table was opened for you, and closes by itself if it does not fill")
    data = {"places": None, "reason": "abandoned", "by": player}
    if match.created.data.get("rematch"):
        data["why"] = "withdrawn" if player == match.terms.creator else "declined"
    elif player != match.terms.creator and player in match.terms.reserved:
        data["invited_by"] = match.terms.creator
        if match.seat_of(player) is None:
            data["why"] = "invitation_declined"
    return live.find("ended") or NewEvent("ended", data)


def strangers_at(match: Match) -> list[str]:
    """Those who took a free seat at another player's table."""
    known = match.terms.creator, *match.terms.reserved
    seated = (seat.player for seat in match.seats if seat)
    return [player for player in seated if match.terms.creator and player not in known and not is_house_bot(player)]


def seat_of(match: Match, player: str) -> int:
    if (seat := match.seat_of(player)) is None:
        raise not_seated()
    return seat


def not_seated() -> ApiError:
    return ApiError("not_seated", "you have no seat at this table")


def _check_running(match: Match) -> None:
    if match.result:
        raise ApiError("match_over", "the match is over")
    if not match.full:
        raise ApiError("not_started", "the match starts when every seat is taken")
