"""Finds out which services players can reach through this gateway, and tells those that keep deadlines."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Mapping

from grpc import aio
from starlette.types import ASGIApp, Receive, Scope, Send

from fairtable_proto.v1.heartbeat_pb2 import HeartbeatRequest, ServiceContact
from fairtable_proto.v1.heartbeat_pb2_grpc import HeartbeatServiceStub
from fairtable_runtime.asyncutil import Notifier, monotonic, now
from fairtable_runtime.rpc import ApiError, call

EVERY_SECONDS, RETRY_SECONDS, DEADLINE_SECONDS = 0.5, 0.1, 2
REST_SECONDS = 15
"""Between heartbeats at rest. The gateway rests once no deadline is near, and nobody has changed anything this long."""
_NO_DEADLINE_NEEDS = ("dealer", "bots", "messages")

log = logging.getLogger(__name__)


class Heartbeats:
    def __init__(self, channels: Mapping[str, aio.Channel]) -> None:
        self._id = secrets.token_hex(8)
        self._stubs = {
            name: HeartbeatServiceStub(channel) for name, channel in channels.items() if name not in _NO_DEADLINE_NEEDS
        }
        self._reached_at = dict.fromkeys(self._stubs, now())
        self._away: set[str] = set()
        self._changed = Notifier()
        self.on_wake: list[Callable[[], None]] = []
        self._with_deadlines, self._woken_at = set(self._stubs), monotonic()

    @property
    def resting(self) -> bool:
        return not self._with_deadlines and monotonic() - self._woken_at > REST_SECONDS

    def wake(self) -> None:
        if self.resting:
            # The heartbeats of the rest hold until now.
            self._reached_at = dict.fromkeys(self._stubs, now())
            self._changed.notify()
            for listener in self.on_wake:
                listener()
        self._woken_at = monotonic()

    async def run(self) -> None:
        await asyncio.gather(*map(self._beat, self._stubs))

    async def follow(self, name: str) -> AsyncIterator[bool]:
        """True when that service is away, and False when it is back."""
        away = False
        while True:
            if away == (name in self._away):
                await self._changed.wait()
            else:
                yield (away := not away)

    async def _beat(self, name: str) -> None:
        while True:
            told = set(self._away), self.resting
            try:
                request = self._request(name)
                answer = await call(self._stubs[name].Heartbeat, request, DEADLINE_SECONDS, wait_for_ready=False)
            except ApiError:
                self.wake()
                self._note(name, away=True)
                await asyncio.sleep(RETRY_SECONDS)
                continue
            self._reached_at[name] = now()
            self._note(name, away=False)
            if answer.may_rest:
                self._with_deadlines.discard(name)
            else:
                self.wake()
                self._with_deadlines.add(name)
            if told == (self._away, self.resting):
                await self._changed.wait(REST_SECONDS if self.resting else EVERY_SECONDS)

    def _note(self, name: str, away: bool) -> None:
        if away != (name in self._away):
            log.info("%s is away, and deadlines that need it wait" if away else "%s answers again", name)
            self._away ^= {name}
            self._changed.notify()

    def _request(self, to: str) -> HeartbeatRequest:
        at, rest_ms = now(), REST_SECONDS * 1000 * self.resting
        services = [
            ServiceContact(name=name, age_ms=max(0, at - reached_at - rest_ms), away=name in self._away)
            for name, reached_at in self._reached_at.items()
            if name != to
        ]
        return HeartbeatRequest(gateway=self._id, services=services, rest_ms=rest_ms)


def waking(app: ASGIApp, heartbeats: Heartbeats) -> ASGIApp:
    """Any request that changes something may set a deadline."""

    async def called(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") not in ("GET", "HEAD"):
            heartbeats.wake()
        await app(scope, receive, send)

    return called
