"""The matchmaking service's gRPC servicer."""

import asyncio
import hashlib
from typing import Any

from fairtable_domain.match_settings import check_clock, game_named, rules_named
from fairtable_matchmaking.lobby import Lobby
from fairtable_matchmaking.queue_entry import DEFAULT_RATING, Queue, QueueEntryState
from fairtable_matchmaking.queues import Queues, clock_of
from fairtable_proto.v1 import matchmaking_pb2 as pb
from fairtable_proto.v1.facts_pb2 import Table
from fairtable_proto.v1.matchmaking_pb2_grpc import MatchmakingServiceServicer
from fairtable_record.players import is_bot
from fairtable_runtime.asyncutil import monotonic
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_runtime.rpc import ApiError

MAX_WAIT_SECONDS = 25.0
MAX_LISTED = 200


def _progress(table: Table) -> str:
    return ",".join((table.match, table.status, *(seated.id for seated in table.players)))


class MatchmakingRpc(MatchmakingServiceServicer):
    def __init__(self, queues: Queues, lobby: Lobby, engines: list[Consumer]) -> None:
        self._queues, self._lobby, self._engines = queues, lobby, engines

    async def JoinQueue(self, request: pb.JoinQueueRequest, context: Any) -> pb.JoinQueueResponse:
        game, clock = game_named(request.game), request.clock
        rules = rules_named(game)
        mode = request.mode.lower() or next(iter(rules.modes))
        if mode not in rules.modes:
            raise ApiError("bad_table", f"{rules.title} has no such mode; choose from {', '.join(rules.modes)}")
        check_clock(rules, clock)
        await self._entry(request.player)
        queue = Queue(
            game, mode, clock.initial_ms, clock.increment_ms, clock.per_move_ms, request.bots or is_bot(request.player)
        )
        rating = request.rating if request.HasField("rating") else DEFAULT_RATING
        await self._queues.join(request.player, queue, rating, request.has_account)
        return pb.JoinQueueResponse(ticket=self._ticket(await self._queues.entry(request.player)))

    async def GetTicket(self, request: pb.GetTicketRequest, context: Any) -> pb.GetTicketResponse:
        until = monotonic() + min(request.wait_ms / 1000, MAX_WAIT_SECONDS)
        entry = await self._entry(request.player)
        while self._status(entry) == "waiting" and (left := until - monotonic()) > 0 and not context.done():
            await self._queues.changed.wait(min(left, 1))
            entry = await self._queues.entry(request.player)
        return pb.GetTicketResponse(ticket=self._ticket(entry))

    async def LeaveQueue(self, request: pb.LeaveQueueRequest, context: Any) -> pb.LeaveQueueResponse:
        await self._queues.leave(request.player)
        return pb.LeaveQueueResponse()

    async def ListTables(self, request: pb.ListTablesRequest, context: Any) -> pb.ListTablesResponse:
        await self._catch_up()
        limit = min(request.limit or MAX_LISTED, MAX_LISTED)
        until = monotonic() + min(request.wait_ms / 1000, MAX_WAIT_SECONDS)
        while True:
            tables = self._lobby.listing(request.status, request.game, request.player, limit, request.without)
            tag = hashlib.sha256(" ".join(map(_progress, tables)).encode()).hexdigest()[:16]
            if tag != request.unless or not await self._lobby.notifier_for(request.player).wait(until - monotonic()):
                return pb.ListTablesResponse(tables=tables, tag=tag)

    async def _entry(self, player: str) -> QueueEntryState:
        # A held seat may already have been sat in or forfeited, with the fact still on its way.
        if (await self._queues.entry(player)).status == "matched":
            await self._catch_up()
        return await self._queues.entry(player)

    async def _catch_up(self) -> None:
        await asyncio.gather(*(engine.catch_up() for engine in self._engines))

    def _status(self, entry: QueueEntryState) -> str:
        # A player is not sent to a table until it is there to sit at.
        return "waiting" if entry.match and entry.match not in self._lobby else entry.status

    def _ticket(self, entry: QueueEntryState) -> pb.Ticket:
        status, queue = self._status(entry), entry.queue
        if queue is None:
            return pb.Ticket(status=status)
        return pb.Ticket(
            status=status,
            game=queue.game,
            mode=queue.mode,
            clock=clock_of(queue),
            bots=queue.bots,
            since=entry.since,
            match=entry.match if status == "matched" else "",
            waiting=self._queues.waiting_in(queue),
        )
