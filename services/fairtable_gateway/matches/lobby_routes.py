"""Finding a match: the games, the open tables and the queues."""

from typing import Annotated, Literal, cast

import orjson
from fastapi import APIRouter, Query

from fairtable_api.common import Clock, from_message, in_ms, player_of
from fairtable_api.lobby import Game, Games, ListedTable, ListedTables, QueueEntry, Ticket
from fairtable_api.matches import Status
from fairtable_domain.match_settings import game_named
from fairtable_gateway.http.dependencies import Backends, BackendsDep, CurrentIdentity, CurrentPlayer, LimitsDep
from fairtable_gateway.http.rate_limits import TABLES
from fairtable_proto.v1 import matchmaking_pb2 as pb
from fairtable_proto.v1.accounts_pb2 import GetRatingRequest
from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.facts_pb2 import Table
from fairtable_record.players import is_bot
from fairtable_rules import games, rules_for
from fairtable_runtime.asyncutil import monotonic
from fairtable_runtime.rpc import DEADLINE, ApiError, call

router = APIRouter(tags=["lobby"])


@router.get("/games")
async def list_games() -> Games:
    return Games(games=[_game(game) for game in games()])


@router.get("/matches")
async def list_matches(
    backends: BackendsDep,
    status: Literal["seating", "playing"] | None = None,
    game: Annotated[str | None, Query(max_length=64)] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 100,
    without: Annotated[str | None, Query(max_length=64)] = None,
) -> ListedTables:
    """Public tables with a free seat, and public matches under way. The newest come first.

    `without` is a player's id, and leaves out that player's own tables.
    """
    request = pb.ListTablesRequest(
        status=status or "", game=game_named(game) if game else "", limit=limit, without=without or ""
    )
    return _tables(await call(backends.matchmaking.ListTables, request))


@router.get("/me/matches")
async def list_my_matches(player: CurrentPlayer, backends: BackendsDep) -> ListedTables:
    """Your matches that have not ended, and the tables that wait for you."""
    return _tables(await call(backends.matchmaking.ListTables, pb.ListTablesRequest(player=player.id)))


@router.post("/queue")
async def join_queue(body: QueueEntry, identity: CurrentIdentity, backends: BackendsDep, limits: LimitsDep) -> Ticket:
    """Joins the queue for this game, mode and clock, and leaves any other. Joining twice is harmless.

    Opponents are chosen by rating. The match is rated if all its players have accounts.
    """
    player = identity.player
    limits.spend(TABLES, player.id)
    backends.engine_for(game_named(body.game), player.id).load_shedder.check_room(monotonic())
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
    await call(backends.matchmaking.LeaveQueue, pb.LeaveQueueRequest(player=player.id))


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


def _game(game: str) -> Game:
    rules = rules_for(game)
    return Game(
        game=game,
        rules=rules.id,
        title=rules.title,
        seats=list(rules.seat_counts),
        modes={mode: dict(options) for mode, options in rules.modes.items()},
        chance=rules.chance,
        time_bank=rules.time_bank,
    )


def _tables(listed: pb.ListTablesResponse) -> ListedTables:
    return ListedTables(matches=[*map(listed_table, listed.tables)])


def listed_table(table: Table) -> ListedTable:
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
    )


def ticket_of(ticket: pb.Ticket) -> Ticket:
    return from_message(Ticket, ticket, clock=Clock.from_message(ticket.clock))
