"""Finding a match: the games, the open tables and the queues."""

import time
from typing import Annotated, Any, Literal

import orjson
from fastapi import APIRouter, Query, Request, Response

from fairtable_api.common import in_ms
from fairtable_api.lobby import Games, ListedTables, QueueEntry, Ticket
from fairtable_domain.match_settings import clock_in_seconds, game_named, in_seconds
from fairtable_domain.shards import engine_for
from fairtable_gateway.http.dependencies import Backends, BackendsDep, CurrentIdentity, CurrentPlayer, as_json
from fairtable_gateway.http.rate_limits import TABLES
from fairtable_proto.v1 import matchmaking_pb2 as pb
from fairtable_proto.v1.accounts_pb2 import GetRatingRequest
from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.facts_pb2 import Table
from fairtable_record.players import is_bot
from fairtable_rules import games, rules_for
from fairtable_runtime.rpc.client import DEADLINE, call
from fairtable_runtime.rpc.errors import ApiError

router = APIRouter(tags=["lobby"])


@router.get("/games", response_model=Games)
async def list_games() -> Response:
    return as_json({"games": [_game(game) for game in games()]})


@router.get("/matches", response_model=ListedTables)
async def list_matches(
    backends: BackendsDep,
    status: Literal["seating", "playing"] | None = None,
    game: Annotated[str | None, Query(max_length=64)] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 100,
) -> Response:
    """Public tables with a free seat, and public matches under way. The newest come first."""
    request = pb.ListTablesRequest(status=status or "", game=game_named(game) if game else "", limit=limit)
    return _tables(await call(backends.matchmaking.ListTables, request))


@router.get("/me/matches", response_model=ListedTables)
async def list_my_matches(player: CurrentPlayer, backends: BackendsDep) -> Response:
    """Your matches that have not ended, and the tables that wait for you."""
    return _tables(await call(backends.matchmaking.ListTables, pb.ListTablesRequest(player=player.id)))


@router.post("/queue", response_model=Ticket)
async def join_queue(body: QueueEntry, identity: CurrentIdentity, backends: BackendsDep) -> Response:
    """Joins the queue for this game, mode and clock, and leaves any other. Joining twice is harmless.

    Opponents are chosen by rating. The match is rated if all its players have accounts.
    """
    player = identity.player
    backends.limits.spend(TABLES, player.id)
    backends.engines[engine_for(game_named(body.game), player.id)].strain.check_room(time.monotonic())
    clock = body.clock.message() if body.clock else None
    request = pb.JoinQueueRequest(
        player=player.id,
        game=body.game,
        mode=body.mode or "",
        clock=clock,
        rating=await _rating(backends, player, game_named(body.game)),
        bots=bool(body.bots),
        has_account=bool(identity.username),
    )
    return _ticket((await call(backends.matchmaking.JoinQueue, request)).ticket)


@router.get("/queue", response_model=Ticket)
async def get_ticket(
    player: CurrentPlayer, http: Request, backends: BackendsDep, wait: Annotated[float, Query(ge=0, le=25)] = 0
) -> Response:
    """Where you stand, after waiting up to `wait` seconds for a table. A player who stops asking is dropped."""
    request = pb.GetTicketRequest(player=player.id, wait_ms=in_ms(wait))
    with backends.stream(http.scope):
        return _ticket((await call(backends.matchmaking.GetTicket, request, wait + DEADLINE)).ticket)


@router.delete("/queue", status_code=204)
async def leave_queue(player: CurrentPlayer, backends: BackendsDep) -> None:
    await call(backends.matchmaking.LeaveQueue, pb.LeaveQueueRequest(player=player.id))


async def _rating(backends: Backends, player: Player, game: str) -> int | None:
    """With the accounts service away, a game against anyone is better than none."""
    try:
        found = await call(backends.accounts.GetRating, GetRatingRequest(player=player.id, game=game), 1, patient=False)
    except ApiError as error:
        if error.code != "unavailable":
            raise
        return None
    return found.rating if found.HasField("rating") else None


def _game(game: str) -> dict[str, Any]:
    rules = rules_for(game)
    return {
        "game": game,
        "rules": rules.id,
        "title": rules.title,
        "seats": rules.seat_counts,
        "modes": {mode: dict(options) for mode, options in rules.modes.items()},
        "chance": rules.chance,
        "time_bank": rules.time_bank,
    }


def _tables(listed: pb.ListTablesResponse) -> Response:
    return as_json({"matches": [table_fields(table) for table in listed.tables]})


def table_fields(table: Table) -> dict[str, Any]:
    terms = table.terms
    return {
        "id": table.match,
        "game": terms.game,
        "status": table.status,
        "options": orjson.loads(terms.options),
        "clock": clock_in_seconds(terms.clock),
        "private": terms.private,
        "rated": terms.rated,
        "tournament": terms.tournament or None,
        "round": terms.round or None,
        "spectator_delay": in_seconds(terms.spectator_delay_ms),
        "players": [_player(player) for player in table.players],
        "bots": [is_bot(player.id) for player in table.players],
        "reserved": [held or None for held in terms.reserved] or None,
        "created_at": table.created_at,
        "creator": _player(table.creator),
    }


def _player(player: Player) -> dict[str, str] | None:
    return {"id": player.id, "name": player.name} if player.id else None


def _ticket(ticket: pb.Ticket) -> Response:
    return as_json(
        {
            "status": ticket.status,
            "game": ticket.game or None,
            "mode": ticket.mode or None,
            "clock": clock_in_seconds(ticket.clock),
            "bots": ticket.bots,
            "since": ticket.since or None,
            "waiting": ticket.waiting,
            "match": ticket.match or None,
        }
    )
