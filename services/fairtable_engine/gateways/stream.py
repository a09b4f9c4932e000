"""One gateway's stream: moves and subscriptions in, answers and frames out, both in batches."""

import asyncio
import logging
import math
from collections.abc import AsyncIterator
from contextlib import suppress

from grpc import aio

from fairtable_domain.frames import frame
from fairtable_domain.site_games import game_errors
from fairtable_engine import player_commands
from fairtable_engine.command_handler import CommandHandler
from fairtable_engine.gateways.outages import OutageTracker
from fairtable_engine.gateways.presence import PresenceLog
from fairtable_engine.match_repository import MatchRepository
from fairtable_engine.signer import Signer
from fairtable_engine.storage import replay
from fairtable_proto.v1.engine_pb2 import Act, Follow, LinkRequest, LinkResponse, Order
from fairtable_record import Event, Match
from fairtable_runtime.asyncutil import BatchQueue, spawn
from fairtable_runtime.observability import tracing
from fairtable_runtime.rpc import ApiError, unavailable

MAX_NOTICES = 50_000
MAX_PENDING_ACTS = 10_000
BATCH = 500

log = logging.getLogger(__name__)

Outgoing = Event | tuple[Match, int | None] | ApiError
"""An action that is on disk, a match as it is to be shown to a seat, or a refusal."""


class GatewayStream:
    def __init__(
        self,
        matches: MatchRepository,
        handler: CommandHandler,
        outages: OutageTracker,
        signer: Signer,
        presence: PresenceLog,
    ) -> None:
        self._presence = presence
        self._matches, self._handler, self._outages, self._signer = matches, handler, outages, signer
        self._notices: BatchQueue[tuple[int, Outgoing]] = BatchQueue(MAX_NOTICES)
        self._following: dict[int, asyncio.Task[None]] = {}
        self._pending_acts = 0
        self._overflowed = False

    async def serve(self, orders: AsyncIterator[LinkRequest]) -> AsyncIterator[LinkResponse]:
        self._outages.note_contact(self)
        reader = spawn(self._read(orders))
        reader.add_done_callback(lambda _: self._notices.interrupt())
        try:
            # The first, empty message tells the gateway that the stream is open.
            yield LinkResponse()
            while not reader.done():
                notices = await self._notices.take(BATCH)
                if self._overflowed:
                    # The gateway reconnects and resumes each player from their last frame.
                    raise unavailable("the gateway")
                yield self._response(notices)
        finally:
            self._outages.disconnected(self)
            for task in (reader, *self._following.values()):
                task.cancel()

    async def _read(self, batches: AsyncIterator[LinkRequest]) -> None:
        # This is how gRPC says that the server stopped between two reads.
        with suppress(aio.BaseError):
            async for batch in batches:
                arrived = self._outages.note_contact(self, batch.unchecked_ms, batch.rest_ms)
                for order in batch.orders:
                    if order.HasField("act"):
                        spawn(self._handle(order, arrived))
                    elif order.HasField("follow"):
                        self._following[order.id] = spawn(self._handle(order, arrived))
                    elif following := self._following.pop(order.id, None):
                        following.cancel()

    async def _handle(self, order: Order, arrived: int) -> None:
        try:
            if order.HasField("act"):
                await self._act(order.id, order.act, arrived)
            else:
                await self._follow(order.id, order.follow)
        except ApiError as error:
            self._send(order.id, error)
        except Exception:
            log.exception("an order failed")
            self._send(order.id, ApiError("internal", "the engine failed; its log says why"))

    async def _act(self, order: int, act: Act, arrived: int) -> None:
        if self._pending_acts >= MAX_PENDING_ACTS:
            raise unavailable("the engine")
        self._pending_acts += 1
        try:
            with tracing.span_under(act.trace, "append"):
                event = await self._handler.handle(act.match, arrived, lambda live: player_commands.act(live, act))
        finally:
            self._pending_acts -= 1
        self._send(order, event)

    async def _follow(self, order: int, follow: Follow) -> None:
        live = await self._matches.get(follow.match)
        if (seat := live.match.seat_shown_to(follow.player)) is None:
            raise player_commands.not_seated()
        seat_lost = asyncio.Event()
        skip_to: float = follow.after

        def show(match: Match) -> None:
            nonlocal skip_to
            if match.last.type == "reassigned" and match is live.match and match.seat_of(follow.player) is None:
                seat_lost.set()
                # This one frame, with nothing private in it, tells them so without waiting for a spectator delay.
                if match.last.seq > skip_to:
                    self._send(order, (match, None))
                skip_to = math.inf
            elif match.last.seq > skip_to:
                self._send(order, (match, seat))

        if follow.after >= live.match.last.seq - 1:
            show(live.match)
        else:
            async for match in replay(live.events):
                if live.match.seat_shown_to(follow.player) != seat:
                    raise player_commands.not_seated()
                show(match)
                while len(self._notices) > 4 * BATCH:
                    await asyncio.sleep(0.01)
        # Nothing is awaited between the last frame above and this, so none is missed or repeated.
        self._matches.listen(follow.match, show)
        if not follow.elsewhere:
            self._presence.connected(live, seat)
        try:
            await seat_lost.wait()
            raise player_commands.not_seated()
        finally:
            if not follow.elsewhere:
                self._presence.disconnected(live, seat)
            self._matches.stop_listening(follow.match, show)

    def _send(self, order: int, outgoing: Outgoing) -> None:
        if not self._notices.put((order, outgoing)):
            self._overflowed = True

    def _response(self, batch: list[tuple[int, Outgoing]]) -> LinkResponse:
        response = LinkResponse()
        notices = [(response.notices.add(id=order), outgoing) for order, outgoing in batch]
        # One kind of work at a time, which keeps its code in the processor's caches.
        for notice, outgoing in notices:
            if isinstance(outgoing, tuple):
                try:
                    with game_errors:
                        notice.frame = frame(*outgoing)
                except ApiError as error:
                    notice.refusal.CopyFrom(error.message())
        for notice, outgoing in notices:
            if isinstance(outgoing, Event):
                notice.answer = self._signer.answer(outgoing, action=outgoing.data["action"])
            elif isinstance(outgoing, ApiError):
                notice.refusal.CopyFrom(outgoing.message())
        return response
