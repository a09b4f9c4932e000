"""One gateway's stream: orders in, notices out, both in batches."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import suppress

from grpc import aio

from fairtable_domain.frames import frame
from fairtable_engine import commands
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
from fairtable_runtime.rpc.errors import ApiError, unavailable

MOST_NOTICES = 50_000
MOST_ACTS = 10_000
BATCH = 500

log = logging.getLogger(__name__)

News = Event | tuple[Match, int] | ApiError
"""An action that is on disk, a match as it is to be shown to a seat, or a refusal."""


class GatewayStream:
    def __init__(
        self,
        hall: MatchRepository,
        steward: CommandHandler,
        timekeeper: OutageTracker,
        notary: Signer,
        doorkeeper: PresenceLog,
    ) -> None:
        self._doorkeeper = doorkeeper
        self._hall, self._steward, self._timekeeper, self._notary = hall, steward, timekeeper, notary
        self._notices: BatchQueue[tuple[int, News]] = BatchQueue(MOST_NOTICES)
        self._following: dict[int, asyncio.Task[None]] = {}
        self._acts = 0
        self._overrun = False

    async def serve(self, orders: AsyncIterator[LinkRequest]) -> AsyncIterator[LinkResponse]:
        self._timekeeper.hear(self)
        reader = spawn(self._read(orders))
        try:
            # The first, empty message tells the gateway that the link is up.
            yield LinkResponse()
            while not reader.done():
                notices = await self._notices.take(BATCH, 1)
                if self._overrun:
                    # The gateway links again and resumes each player from their last frame.
                    raise unavailable("the gateway")
                yield self._written(notices)
        finally:
            self._timekeeper.unlinked(self)
            for task in (reader, *self._following.values()):
                task.cancel()

    async def _read(self, batches: AsyncIterator[LinkRequest]) -> None:
        # This is how gRPC says that the server stopped between two reads.
        with suppress(aio.BaseError):
            async for batch in batches:
                arrived = self._timekeeper.hear(self)
                for order in batch.orders:
                    if order.HasField("act"):
                        spawn(self._carry_out(order, arrived))
                    elif order.HasField("follow"):
                        self._following[order.id] = spawn(self._carry_out(order, arrived))
                    elif following := self._following.pop(order.id, None):
                        following.cancel()

    async def _carry_out(self, order: Order, arrived: int) -> None:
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
        if self._acts >= MOST_ACTS:
            raise unavailable("the engine")
        self._acts += 1
        try:
            with tracing.span_under(act.trace, "append"):
                event = await self._steward.handle(act.match, arrived, lambda table: commands.act(table, act))
        finally:
            self._acts -= 1
        self._send(order, event)

    async def _follow(self, order: int, follow: Follow) -> None:
        table = await self._hall.table(follow.match)
        seat = commands.seat_of(table.match, follow.player)

        def show(match: Match) -> None:
            if match.last.seq > follow.after:
                self._send(order, (match, seat))

        if follow.after >= table.match.last.seq - 1:
            show(table.match)
        else:
            async for match in replay(table.events):
                show(match)
                while len(self._notices) > 4 * BATCH:
                    await asyncio.sleep(0.01)
        # Nothing is awaited between the last frame above and this, so none is missed or repeated.
        self._hall.listen(follow.match, show)
        self._doorkeeper.enter(table, seat)
        try:
            await asyncio.Future()
        finally:
            self._doorkeeper.leave(table, seat)
            self._hall.stop_listening(follow.match, show)

    def _send(self, order: int, news: News) -> None:
        if not self._notices.put((order, news)):
            self._overrun = True

    def _written(self, batch: list[tuple[int, News]]) -> LinkResponse:
        response = LinkResponse()
        notices = [(response.notices.add(id=order), news) for order, news in batch]
        # One kind of work at a time, which keeps its code in the processor's caches.
        for notice, news in notices:
            if isinstance(news, tuple):
                notice.frame = frame(*news)
        for notice, news in notices:
            if isinstance(news, Event):
                notice.answer = self._notary.answer(news, action=news.data["action"])
            elif isinstance(news, ApiError):
                notice.refusal.CopyFrom(news.message())
        return response
