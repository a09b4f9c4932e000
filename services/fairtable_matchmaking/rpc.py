"""The matchmaking service's gRPC servicer."""

import asyncio
import hashlib
from collections.abc import Mapping
from typing import Any

from fairtable_domain.match_ids import engine_of
from fairtable_domain.match_settings import check_clock, game_named, rules_named
from fairtable_matchmaking.lobby import Lobby
from fairtable_matchmaking.queue_entry import DEFAULT_RATING, Queue, QueueEntryState
from fairtable_matchmaking.queues import Queues, clock_of
from fairtable_proto.v1 import matchmaking_pb2 as pb
from fairtable_proto.v1.facts_pb2 import SlowTurn, Table
from fairtable_proto.v1.matchmaking_pb2_grpc import MatchmakingServiceServicer
from fairtable_record.players import is_bot
from fairtable_runtime.asyncutil import monotonic, now
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_runtime.rpc import ApiError

MAX_WAIT_SECONDS = 25.0
MAX_LISTED = 200


def _progress(table: Table, turn: SlowTurn | None) -> str:
    awaited = [f"{turn.step} {sorted(turn.deadlines.items())}"] if turn else []
    return ",".join((table.match, table.status, *(seated.id for seated in table.players), *awaited))


class MatchmakingRpc(MatchmakingServiceServicer):
    def __init__(self, queues: Queues, lobby: Lobby, engines: Mapping[str, Consumer]) -> None:
        self._queues, self._lobby, self._engines = queues, lobby, engines

    async def JoinQueue(self, request: pb.JoinQueueRequest, context: Any) -> pb.JoinQueueResponse:
        game, clock = game_named(request.game), request.clock
        rules = rules_named(game)
        mode = request.mode if request.mode in rules.modes else request.mode.lower() or next(iter(rules.modes))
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
        if (held := entry.hold.until - now()) > 0:
            until = min(until, monotonic() + held / 1000)
        while self._status(entry) == "waiting" and (left := until - monotonic()) > 0 and not context.done():
            await self._queues.changed.wait(min(left, 1))
            entry = await self._queues.entry(request.player)
        return pb.GetTicketResponse(ticket=self._ticket(entry))

    async def LeaveQueue(self, request: pb.LeaveQueueRequest, context: Any) -> pb.LeaveQueueResponse:
        await self._entry(request.player)
        await self._queues.leave(request.player)
        return pb.LeaveQueueResponse()

    async def ListTables(self, request: pb.ListTablesRequest, context: Any) -> pb.ListTablesResponse:
        await self._catch_up()
        limit = min(request.limit or MAX_LISTED, MAX_LISTED)
        until = monotonic() + min(request.wait_ms / 1000, MAX_WAIT_SECONDS)
        while True:
            chosen = request.status, request.game, limit, request.offset
            if request.player and request.slow_limit:
                tables, next = self._lobby.calling(request.player, limit, min(request.slow_limit, MAX_LISTED)), 0
            elif request.player:
                tables, next = self._lobby.own_page(request.player, *chosen)
            else:
                tables, next = self._lobby.public_page(*chosen, request.each, request.without)
            # The public is told no turn: it would be ahead of a spectator delay.
            known = self._lobby.slow_turns if request.player else {}
            turns = {table.match: known[table.match] for table in tables if table.match in known}
            progress = (_progress(table, turns.get(table.match) if request.slow_limit else None) for table in tables)
            tag = hashlib.sha256(" ".join(progress).encode()).hexdigest()[:16]
            if tag != request.unless or not await self._lobby.notifier_for(request.player).wait(until - monotonic()):
                return pb.ListTablesResponse(tables=tables, tag=tag, next=next, slow_turns=turns)

    async def _entry(self, player: str) -> QueueEntryState:
        # A held seat may already have been sat in or forfeited, with the fact still on its way.
        entry = await self._queues.entry(player)
        if entry.status == "matched" and not await self._engines[engine_of(entry.match)].catch_up():
            self._queues.note_trouble()
        return await self._queues.entry(player)

    async def _catch_up(self) -> None:
        await asyncio.gather(*(engine.catch_up() for engine in self._engines.values()))

    def _status(self, entry: QueueEntryState) -> str:
        # A player is not sent to a table until it is there to sit at.
        return "waiting" if entry.match and entry.match not in self._lobby else entry.status

    def _ticket(self, entry: QueueEntryState) -> pb.Ticket:
        status, queue = self._status(entry), entry.queue
        hold, left = entry.hold, entry.hold.until - now()
        held_back = pb.HeldBack(left_ms=left, why=hold.why, misses=hold.misses) if left > 0 else None
        if queue is None:
            return pb.Ticket(status=status, held_back=held_back)
        return pb.Ticket(
            held_back=held_back,
            status=status,
            game=queue.game,
            mode=queue.mode,
            clock=clock_of(queue),
            bots=queue.bots,
            since=entry.since,
            match=entry.match if status == "matched" else "",
            waiting=self._queues.waiting_in(queue),
        )
