"""The gateway's one stream to an engine, shared by every player of its matches."""

import asyncio
import itertools
import math
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import Any

from grpc import aio

from fairtable_gateway.heartbeats import Heartbeats
from fairtable_gateway.matches.load_shedding import LoadShedder
from fairtable_proto.v1.engine_pb2 import Act, Follow, LinkRequest, Notice, Order
from fairtable_proto.v1.engine_pb2_grpc import EngineServiceStub
from fairtable_runtime.asyncutil import BatchQueue, Notifier, spawn
from fairtable_runtime.rpc import DEADLINE, ApiError, auth_metadata, unavailable

HEARTBEAT, RESTING_HEARTBEAT = 0.1, 5
"""The engine's clocks run only while it hears from a gateway."""
SMALLEST_SHARE, BATCH = 16, 500
GATHER, GATHERINGS = 0.002, 5
MOST_ORDERS = 50_000
GIVE_UP = 10
"""Seconds without the engine, after which its players are told to connect again: another gateway may reach it."""
_TOO_SLOW = "this connection fell too far behind; connect again with `after`"


@dataclass(slots=True)
class _FollowedSeat:
    follow: Follow
    show: Callable[[bytes], bool]
    ended: asyncio.Future[None]


class EngineStream:
    def __init__(self, channel: aio.Channel, heartbeats: Heartbeats) -> None:
        self.stub, self._heartbeats = EngineServiceStub(channel), heartbeats
        self.load_shedder = LoadShedder()
        self._ids = itertools.count(1)
        self._orders: BatchQueue[Order] | None = None
        self._answers: dict[int, asyncio.Future[bytes]] = {}
        self._subscriptions: dict[int, _FollowedSeat] = {}
        self._came_up = Notifier()
        heartbeats.on_wake.append(self._end_rest)

    @property
    def up(self) -> bool:
        return self._orders is not None

    async def act(self, act: Act) -> bytes:
        order, loop = Order(id=next(self._ids), act=act), asyncio.get_running_loop()
        answer: asyncio.Future[bytes] = loop.create_future()
        deadline = loop.call_later(DEADLINE, self._give_up_on, answer)
        try:
            while not self.up and not answer.done():
                await self._came_up.wait(HEARTBEAT)
            if answer.done() or not self._send(order):
                self._give_up_on(answer)
            self._answers[order.id] = answer
            return await answer
        finally:
            deadline.cancel()
            self._answers.pop(order.id, None)

    async def follow(
        self, match: str, player: str, after: int, show: Callable[[bytes], bool], elsewhere: bool = False
    ) -> int:
        """Shows a player's frames with no gap or repeat, also across a restart. Raises once `show` has no room.

        Returns only if the seat is not theirs, or no longer, with the last `seq` that they were shown.
        """
        number, follow = next(self._ids), Follow(match=match, player=player, after=after, elsewhere=elsewhere)
        if not self._send(Order(id=number, follow=follow)) and self.up:
            raise self._unavailable()
        self._subscriptions[number] = _FollowedSeat(follow, show, ended := asyncio.get_running_loop().create_future())
        try:
            await ended
        except ApiError as error:
            if error.code != "not_seated":
                raise
        finally:
            del self._subscriptions[number]
            self._send(Order(id=number, unfollow=True))
        return follow.after

    async def run(self, accounts: aio.Channel, unchecked_ms: Callable[[], int]) -> None:
        # A new gateway knows no token. Until it can ask, nobody can move through it, so it must run no clock.
        await accounts.channel_ready()
        while True:
            orders: BatchQueue[Order] = BatchQueue(MOST_ORDERS)
            batches = self._batches(orders, unchecked_ms)
            call = self.stub.Link(batches, metadata=auth_metadata("engine"), wait_for_ready=True)
            disconnecting = spawn(self._disconnect_players())
            try:
                async for batch in call:
                    if not self.up:
                        disconnecting.cancel()
                        self._resume(orders)
                    for notice in batch.notices:
                        self._deliver(notice)
            except aio.AioRpcError:
                pass
            except asyncio.CancelledError:
                # gRPC reports a stream that it cancelled itself in the same way as our own cancellation.
                if (task := asyncio.current_task()) and task.cancelling():
                    raise
            finally:
                call.cancel()
                disconnecting.cancel()
                self._orders = None
            for answer in self._answers.values():
                self._give_up_on(answer)
            await asyncio.sleep(0.05)

    async def _batches(self, orders: BatchQueue[Order], unchecked_ms: Callable[[], int]) -> AsyncIterator[LinkRequest]:
        sent, resting = 0, False
        while True:
            # Sent all at once, moves would travel in one batch, and we and the engine would take turns to be idle.
            share = min(BATCH, max(SMALLEST_SHARE, (max(len(self._answers), len(orders)) + 2) // 3))
            batch = await orders.take(share, RESTING_HEARTBEAT if resting else HEARTBEAT)
            # A message costs as much as several moves, so while the engine is at work anyway the next one fills.
            for _ in range(GATHERINGS):
                if not 0 < len(batch) < share or next(iter(self._answers), math.inf) > sent:
                    break
                await asyncio.sleep(GATHER)
                batch += await orders.take(share - len(batch)) if orders else []
            sent = max([sent, *(order.id for order in batch)])
            resting = self._heartbeats.resting and not self._subscriptions
            yield LinkRequest(orders=batch, unchecked_ms=unchecked_ms(), rest_ms=RESTING_HEARTBEAT * 1000 * resting)

    async def _disconnect_players(self) -> None:
        while True:
            await asyncio.sleep(GIVE_UP)
            for subscription in self._subscriptions.values():
                self._give_up_on(subscription.ended)

    def _end_rest(self) -> None:
        if self._orders is not None:
            self._orders.interrupt()

    def _resume(self, orders: BatchQueue[Order]) -> None:
        self._orders = orders
        for number, subscription in self._subscriptions.items():
            orders.put(Order(id=number, follow=subscription.follow))
        self._came_up.notify()

    def _deliver(self, notice: Notice) -> None:
        error = ApiError.from_message(notice.refusal) if notice.HasField("refusal") else None
        if (subscription := self._subscriptions.get(notice.id)) and not subscription.ended.done():
            if not error and subscription.show(notice.frame):
                subscription.follow.after += 1
            else:
                subscription.ended.set_exception(error or ApiError("too_slow", _TOO_SLOW))
        elif (answer := self._answers.get(notice.id)) and not answer.done():
            if error:
                answer.set_exception(error)
            else:
                answer.set_result(notice.answer)

    def _give_up_on(self, awaited: asyncio.Future[Any]) -> None:
        if not awaited.done():
            awaited.set_exception(self._unavailable())

    def _send(self, order: Order) -> bool:
        return self._orders is not None and self._orders.put(order)

    def _unavailable(self) -> ApiError:
        return unavailable("the match's engine")
