"""Finding a match: the games, the open tables and the queues."""

import asyncio
from typing import Annotated, Literal, cast

import orjson
from fastapi import APIRouter, Query, Request

from fairtable_api.common import Clock, from_message, in_ms, player_of
from fairtable_api.games import GameRules, Games
from fairtable_api.lobby import HeldBack, ListedTable, ListedTables, QueueEntry, Ticket
from fairtable_api.matches import Status
from fairtable_domain.match_settings import game_named
from fairtable_domain.slow_games import is_slow
from fairtable_gateway.http.dependencies import Backends, BackendsDep, CurrentIdentity, CurrentPlayer, LimitsDep
from fairtable_gateway.http.rate_limits import TABLES
from fairtable_gateway.matches.engine_stream import EngineStream
from fairtable_gateway.matches.game_list import described
from fairtable_gateway.matches.game_rules import rules_text
from fairtable_proto.v1 import matchmaking_pb2 as pb
from fairtable_proto.v1.accounts_pb2 import GetRatingRequest
from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.engine_pb2 import CheckRoomRequest
from fairtable_proto.v1.facts_pb2 import SlowTurn, Table
from fairtable_record.players import is_bot
from fairtable_runtime.asyncutil import monotonic
from fairtable_runtime.rpc import DEADLINE, ApiError, call

router = APIRouter(tags=["lobby"])
Offset = Annotated[int, Query(ge=0, le=1_000_000, description="The `next` of the page before.")]


@router.get("/games")
async def list_games(backends: BackendsDep) -> Games:
    return Games(games=[described(game) for game in backends.games])


@router.get("/games/{game}/rules")
async def get_game_rules(game: str, lang: Annotated[str, Query(max_length=64)] = "en") -> GameRules:
    return await asyncio.to_thread(rules_text, game, lang)


@router.get("/matches")
async def list_matches(
    backends: BackendsDep,
    status: Literal["seating", "playing"] | None = None,
    game: Annotated[str | None, Query(max_length=64)] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 100,
    without: Annotated[str | None, Query(max_length=64)] = None,
    each: Annotated[int, Query(ge=0, le=200, description="End the page before anyone has more tables in it.")] = 0,
    offset: Offset = 0,
) -> ListedTables:
    """Public tables with a free seat, and public matches under way. Players take turns at a page's rows.

    `without` is a player's id, and leaves out that player's own tables.
    """
    request = pb.ListTablesRequest(
        status=status or "",
        game=backends.game_to_list(game),
        limit=limit,
        without=without or "",
        each=each,
        offset=offset,
    )
    return _tables(await call(backends.matchmaking.ListTables, request))


@router.get("/me/matches")
async def list_my_matches(player: CurrentPlayer, backends: BackendsDep, offset: Offset = 0) -> ListedTables:
    """Your matches that have not ended, and the tables that wait for you.

    Live games come on the first pages, and then the slow games in which your time runs out soonest.
    """
    return _tables(await call(backends.matchmaking.ListTables, pb.ListTablesRequest(player=player.id, offset=offset)))


@router.post("/queue")
async def join_queue(
    body: QueueEntry, identity: CurrentIdentity, backends: BackendsDep, limits: LimitsDep, http: Request
) -> Ticket:
    """Joins the queue for this game, mode and clock, and leaves any other. Joining twice is harmless.

    Opponents are chosen by rating. The match is rated if all its players have accounts.
    """
    player = identity.player
    limits.spend(TABLES, player.id)
    clock, engine = body.clock.message() if body.clock else None, backends.engine_for(body.game, player.id)
    await _check_room(engine, player, bool(identity.username), is_slow(clock))
    request = pb.JoinQueueRequest(
        player=player.id,
        game=body.game,
        mode=body.mode or "",
        clock=clock,
        rating=await _rating(backends, player, game_named(body.game)),
        bots=bool(body.bots),
        has_account=bool(identity.username),
    )
    # After a stall here, its sender may have joined through another gateway, and be playing already.
    if await http.is_disconnected():
        raise ApiError("bad_request", "the connection closed before the answer")
    return ticket_of((await call(backends.matchmaking.JoinQueue, request)).ticket)


@router.get("/queue")
async def get_ticket(
    player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep, wait: Annotated[float, Query(ge=0, le=25)] = 0
) -> Ticket:
    """Where you stand, after waiting up to `wait` seconds for a table. A player who stops asking is dropped."""
    request = pb.GetTicketRequest(player=player.id, wait_ms=in_ms(wait))
    with limits.stream():
        return ticket_of((await call(backends.matchmaking.GetTicket, request, wait + DEADLINE)).ticket)


@router.delete("/queue", status_code=204)
async def leave_queue(player: CurrentPlayer, backends: BackendsDep) -> None:
    """If a seat is held for you, its table closes and you are held back."""
    await call(backends.matchmaking.LeaveQueue, pb.LeaveQueueRequest(player=player.id))


async def _check_room(engine: EngineStream, player: Player, has_account: bool, slow: bool) -> None:
    """Now, since once they are grouped a refusal would cost the others their game. An absent engine stops no queue."""
    engine.load_shedder.check_room(monotonic())
    try:
        request = CheckRoomRequest(player=player.id, has_account=has_account, slow=slow)
        await call(engine.stub.CheckRoom, request, 1, wait_for_ready=False)
    except ApiError as error:
        if error.code != "unavailable":
            raise


async def _rating(backends: Backends, player: Player, game: str) -> int | None:
    """With the accounts service away, a game against anyone is better than none."""
    try:
        found = await call(
            backends.accounts.GetRating, GetRatingRequest(player=player.id, game=game), 1, wait_for_ready=False
        )
    except ApiError as error:
        if error.code != "unavailable":
            raise
        return None
    return found.rating if found.HasField("rating") else None


def _tables(listed: pb.ListTablesResponse) -> ListedTables:
    matches = [listed_table(table, listed.slow_turns.get(table.match)) for table in listed.tables]
    return ListedTables(matches=matches, next=listed.next or None)


def listed_table(table: Table, turn: SlowTurn | None = None) -> ListedTable:
    settings = table.terms
    return ListedTable(
        id=table.match,
        game=settings.game,
        status=cast(Status, table.status),
        options=orjson.loads(settings.options),
        clock=Clock.from_message(settings.clock),
        private=settings.private,
        rated=settings.rated,
        tournament=settings.tournament or None,
        round=settings.round or None,
        spectator_delay=settings.spectator_delay_ms / 1000,
        players=[player_of(player) if player.id else None for player in table.players],
        bots=[is_bot(player.id) for player in table.players],
        reserved=[held or None for held in settings.reserved] or None,
        created_at=table.created_at,
        creator=player_of(table.creator) if table.creator.id else None,
        deadlines=[turn.deadlines.get(seat) for seat in range(settings.seats)] if turn else None,
    )


def ticket_of(ticket: pb.Ticket) -> Ticket:
    held = ticket.held_back
    held_back = from_message(HeldBack, held, seconds=held.left_ms / 1000) if held.left_ms else None
    return from_message(Ticket, ticket, clock=Clock.from_message(ticket.clock), held_back=held_back)
