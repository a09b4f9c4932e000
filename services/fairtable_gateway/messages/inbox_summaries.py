"""What is unread for each player who has a live connection. One held call serves them all."""

import asyncio
from collections.abc import AsyncGenerator, Iterable
from dataclasses import dataclass, field
from itertools import islice

import orjson
from grpc import aio

from fairtable_proto.v1.inbox_pb2 import AwaitInboxChangesRequest, SummariseInboxesRequest
from fairtable_proto.v1.inbox_pb2_grpc import InboxServiceStub
from fairtable_runtime.asyncutil import Notifier, now
from fairtable_runtime.cancellation import run_together
from fairtable_runtime.long_poll import HELD_DEADLINE
from fairtable_runtime.retries import attempt
from fairtable_runtime.rpc import call

GATHER, RETRY = 0.25, 1
"""In seconds. Changes gather, so that a round costs a few calls."""
PLAYERS_TO_A_CALL = 100


@dataclass(slots=True)
class _Followed:
    summary: bytes = b""
    readers: int = 0
    changed: Notifier = field(default_factory=Notifier)

    def seconds_left(self) -> float | None:
        until = orjson.loads(self.summary)["until"] if self.summary else None
        return max(RETRY, (until - now()) / 1000) if until else None


class InboxSummaries:
    def __init__(self, messages: aio.Channel) -> None:
        self._inbox = InboxServiceStub(messages)
        self._followed: dict[str, _Followed] = {}
        self._outdated: dict[str, None] = {}
        self._wanted = Notifier()

    async def follow(self, player: str) -> AsyncGenerator[bytes, None]:
        """The summary as JSON, and again whenever it changes. It is silent while the messages service is away."""
        followed, sent = self._followed.setdefault(player, _Followed()), b""
        followed.readers += 1
        self._refresh([player])
        try:
            while True:
                if followed.summary != sent:
                    yield (sent := followed.summary)
                elif not await followed.changed.wait(followed.seconds_left()):
                    # Time alone has made a notice stale, which is no event.
                    self._refresh([player])
        finally:
            followed.readers -= 1
            if not followed.readers:
                del self._followed[player]
                self._outdated.pop(player, None)

    async def run(self) -> None:
        await run_together(self._hear_of_changes(), self._fetch_outdated())

    def _refresh(self, players: Iterable[str]) -> None:
        self._outdated |= dict.fromkeys(filter(self._followed.__contains__, players))
        self._wanted.notify()

    async def _hear_of_changes(self) -> None:
        request = AwaitInboxChangesRequest()
        while True:
            while not self._followed:
                await self._wanted.wait()
            pause: float = RETRY
            with attempt("follow the inboxes"):
                changes = await call(self._inbox.AwaitInboxChanges, request, HELD_DEADLINE, wait_for_ready=False)
                self._refresh(self._followed if changes.everyone else changes.players)
                request.after, pause = changes.next, GATHER
            await asyncio.sleep(pause)

    async def _fetch_outdated(self) -> None:
        while True:
            while not self._outdated:
                await self._wanted.wait()
            players = list(islice(self._outdated, PLAYERS_TO_A_CALL))
            for player in players:
                del self._outdated[player]
            if not await self._fetch(players):
                self._refresh(players)
                await asyncio.sleep(RETRY)
            elif len(players) < PLAYERS_TO_A_CALL:
                await asyncio.sleep(GATHER)

    async def _fetch(self, players: list[str]) -> bool:
        with attempt("read the inboxes"):
            request = SummariseInboxesRequest(players=players)
            answer = await call(self._inbox.SummariseInboxes, request, wait_for_ready=False)
            for player, summary in answer.summaries.items():
                if followed := self._followed.get(player):
                    followed.summary = summary
                    followed.changed.notify()
            return True
        return False
