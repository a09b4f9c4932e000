"""One match: opening its table, sitting down, playing, and its record."""

from typing import Any, cast

import orjson
from fastapi import APIRouter, Response

from fairtable_api import common
from fairtable_api import matches as api
from fairtable_api.common import in_ms
from fairtable_gateway.http.dependencies import (
    Backends,
    BackendsDep,
    CurrentIdentity,
    CurrentPlayer,
    LimitsDep,
    OptionalPlayer,
    as_json,
)
from fairtable_gateway.http.rate_limits import ACTIONS, TABLES, CallerLimits
from fairtable_gateway.matches.seat_cache import SeatsDep
from fairtable_gateway.matches.views import fetch_frame, fetch_record
from fairtable_proto.v1 import engine_pb2 as pb
from fairtable_proto.v1.accounts_pb2 import GetProfileRequest
from fairtable_proto.v1.common_pb2 import Player, TableTerms
from fairtable_runtime.asyncutil import monotonic, now
from fairtable_runtime.observability import metrics, tracing
from fairtable_runtime.rpc import ApiError, call

router = APIRouter(prefix="/matches", tags=["matches"])


@router.post("", status_code=201)
async def create_match(
    body: api.NewMatch, identity: CurrentIdentity, backends: BackendsDep, limits: LimitsDep
) -> api.OpenedMatch:
    """Opens a table. Its creator is not seated."""
    player = identity.player
    limits.spend(TABLES, player.id)
    settings = TableTerms(
        game=body.game,
        seats=body.seats,
        options=orjson.dumps(body.options or {}),
        clock=body.clock.message() if body.clock else None,
        spectator_delay_ms=in_ms(body.spectator_delay),
        private=bool(body.private),
        reserved=[held or "" for held in body.reserved or ()],
        seating_ms=in_ms(body.seating),
        look=body.look or "",
    )
    engine = backends.engine_for(body.game, f"{player.id} {body.key}" if body.key else "")
    engine.load_shedder.check_room(monotonic())
    request = pb.CreateMatchRequest(
        terms=settings, creator=player, key=body.key or "", has_account=bool(identity.username)
    )
    opened = await call(engine.stub.CreateMatch, request)
    return api.OpenedMatch(id=opened.match, commitment=opened.commitment or None)


@router.get("/{id}", response_model=api.Frame)
async def get_match(id: str, viewer: OptionalPlayer, backends: BackendsDep) -> Response:
    """The match now: with your own view if your token has a seat, else as the public knows it."""
    return as_json(orjson.dumps(_with_clocks_now(await fetch_frame(backends, id, viewer))))


@router.get("/{id}/reserved")
async def get_reserved_seats(id: str, viewer: OptionalPlayer, backends: BackendsDep) -> api.ReservedSeats:
    """Who each seat is held for, by name. A frame has only their ids until they sit down."""
    frame = await fetch_frame(backends, id, viewer)
    held = frame["reserved"] or [None] * len(frame["players"])
    players = [await _known_player(backends, player) if player else None for player in held]
    return api.ReservedSeats(players=players, tournament=frame["tournament"])


async def _known_player(backends: Backends, id: str) -> common.Player | None:
    try:
        return common.player_of((await call(backends.accounts.GetProfile, GetProfileRequest(player=id))).player)
    except ApiError as error:
        if error.code != "no_such_player":
            raise
        return None


@router.post("/{id}/seats", response_model=api.Seated)
async def sit(
    id: str, body: api.SeatRequest, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep, seats: SeatsDep
) -> Response:
    """The match starts when every seat is taken. Sitting down twice is harmless."""
    limits.spend(ACTIONS, player.id)
    request = pb.SitRequest(
        match=id,
        player=player,
        nonce=body.nonce,
        seat=body.seat,
        commitment=body.commitment or "",
        look=body.look or "",
        signed=_signed(body.signer, body.signature),
    )
    seated = await call(backends.engine_of(id).stub.Sit, request)
    seats.add(id, player)
    return as_json(seated.answer)


@router.post("/{id}/actions", response_model=api.Acted)
async def act(id: str, body: api.Action, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> Response:
    """Answers once the action is on disk. After a 503 or a lost answer, send it again with the same key."""
    return as_json(await play(backends, limits, id, player, body))


async def play(backends: Backends, limits: CallerLimits, match: str, player: Player, action: api.Action) -> bytes:
    limits.spend(ACTIONS, player.id)
    signed = _signed(action.signer, action.signature, action.seen)
    order = pb.Act(match=match, player=player.id, step=action.step, action=action.action, key=action.key, signed=signed)
    engine, started = backends.engine_of(match), monotonic()
    with tracing.span("action"):
        order.trace = tracing.current()
        answer = await engine.act(order)
    metrics.ACTIONS.observe(waited := monotonic() - started)
    engine.load_shedder.record(waited, started + waited)
    return answer


@router.post("/{id}/preview", response_model=api.Preview)
async def preview(
    id: str, body: api.ActionToPreview, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """What a whole or partial action would do. Nothing is appended."""
    limits.spend(ACTIONS, player.id)
    request = pb.PreviewRequest(match=id, player=player.id, action=body.action)
    return as_json((await call(backends.engine_of(id).stub.Preview, request)).preview)


@router.post("/{id}/resign", response_model=api.Acknowledgement)
async def resign(
    id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep, body: api.Resignation | None = None
) -> Response:
    """It needs a body only to be signed. Resigning twice gives the first answer."""
    limits.spend(ACTIONS, player.id)
    signed = _signed(body.signer, body.signature, body.seen) if body else None
    request = pb.ResignRequest(match=id, player=player.id, signed=signed)
    return as_json((await call(backends.engine_of(id).stub.Resign, request)).answer)


@router.post("/{id}/abandon", response_model=api.Acknowledgement)
async def abandon(id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> Response:
    """Closes a table that has not filled. Its creator may, and so may anyone for whom a seat is held.

    Anyone else who is seated leaves it, and it opens again without them as the frame's `next`.
    """
    limits.spend(ACTIONS, player.id)
    return as_json(
        (await call(backends.engine_of(id).stub.Abandon, pb.AbandonRequest(match=id, player=player.id))).answer
    )


@router.post("/{id}/reopen")
async def reopen_table(id: str, identity: CurrentIdentity, backends: BackendsDep, limits: LimitsDep) -> api.OpenedMatch:
    """Opens your table again, without a stranger who sat down and never moved. A running match is annulled."""
    limits.spend(TABLES, identity.player.id)
    request = pb.ReopenTableRequest(match=id, player=identity.player.id, has_account=bool(identity.username))
    opened = await call(backends.engine_of(id).stub.ReopenTable, request)
    return api.OpenedMatch(id=opened.match, commitment=opened.commitment or None)


@router.post("/{id}/rematch")
async def open_rematch(id: str, identity: CurrentIdentity, backends: BackendsDep, limits: LimitsDep) -> api.Rematch:
    """Offers a table with the same settings, its seats held and moved on by one. While it stands, all get the same."""
    player = identity.player
    limits.spend(TABLES, player.id)
    backends.engine_of(id).load_shedder.check_room(monotonic())
    request = pb.OpenRematchRequest(match=id, player=player.id, has_account=bool(identity.username))
    opened = await call(backends.engine_of(id).stub.OpenRematch, request)
    return _rematch(opened.match, opened.offer)


@router.get("/{id}/rematch")
async def get_rematch(id: str, player: CurrentPlayer, backends: BackendsDep) -> api.Rematch:
    """Only for the match's players. To accept an offer, sit at its table; to decline or withdraw it, abandon that."""
    found = await call(backends.engine_of(id).stub.GetRematch, pb.GetRematchRequest(match=id, player=player.id))
    return _rematch(found.match, found.offer)


@router.get("/{id}/record", response_class=Response, responses={200: {"content": {"application/x-ndjson": {}}}})
async def get_record(id: str, viewer: OptionalPlayer, backends: BackendsDep) -> Response:
    """Every event and then the closing signature, as JSON Lines, once the match is over."""
    record = await fetch_record(backends, id, viewer)
    saved_as = {"Content-Disposition": f'attachment; filename="{id}.jsonl"'}
    return Response(record, headers=saved_as, media_type="application/x-ndjson")


def _signed(signer: str | None, signature: str | None, seen: str | None = None) -> pb.PlayerSignature | None:
    if signer is None and signature is None and seen is None:
        return None
    return pb.PlayerSignature(signer=signer or "", signature=signature or "", seen=seen or "")


def _rematch(match: str, offer: pb.RematchOffer) -> api.Rematch:
    return api.Rematch(
        id=match or None,
        status=cast(api.RematchStatus, offer.status),
        table=offer.table or None,
        by=offer.by or None,
        accepted=offer.accepted,
        seconds_left=offer.left_ms / 1000 if offer.HasField("left_ms") else None,
        may_offer=offer.may_offer,
    )


def _with_clocks_now(frame: dict[str, Any]) -> dict[str, Any]:
    if not frame["clocks"] or not frame["to_act"]:
        return frame
    behind = in_ms(frame["spectator_delay"]) if frame["you"] is None else 0
    spent = max(0, now() - behind - frame["at"])
    clocks = [max(0, left - spent * (seat in frame["to_act"])) for seat, left in enumerate(frame["clocks"])]
    return frame | {"at": frame["at"] + spent, "clocks": clocks}
