"""Finds out which services players can reach through this gateway, and tells those that keep deadlines."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Mapping

from grpc import aio

from fairtable_proto.v1.heartbeat_pb2 import HeartbeatRequest, ServiceContact
from fairtable_proto.v1.heartbeat_pb2_grpc import HeartbeatServiceStub
from fairtable_runtime.asyncutil import Notifier, now
from fairtable_runtime.rpc import ApiError, call

EVERY_SECONDS, RETRY_SECONDS, DEADLINE_SECONDS = 0.5, 0.1, 2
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
            told = set(self._away)
            try:
                await call(self._stubs[name].Heartbeat, self._request(name), DEADLINE_SECONDS, wait_for_ready=False)
            except ApiError:
                self._note(name, away=True)
                await asyncio.sleep(RETRY_SECONDS)
                continue
            self._reached_at[name] = now()
            self._note(name, away=False)
            if told == self._away:
                await self._changed.wait(EVERY_SECONDS)

    def _note(self, name: str, away: bool) -> None:
        if away != (name in self._away):
            log.info("%s is away, and deadlines that need it wait" if away else "%s answers again", name)
            self._away ^= {name}
            self._changed.notify()

    def _request(self, to: str) -> HeartbeatRequest:
        at = now()
        services = [
            ServiceContact(name=name, age_ms=max(0, at - reached_at), away=name in self._away)
            for name, reached_at in self._reached_at.items()
            if name != to
        ]
        return HeartbeatRequest(gateway=self._id, services=services)
