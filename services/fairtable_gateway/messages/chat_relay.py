"""Passes chat to the live connections. The gateway holds one call for all of them, and asks about them in batches."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from grpc import aio

from fairtable_gateway.names.present_names import PresentNames
from fairtable_gateway.spectating.socket_writer import Message, SocketWriter
from fairtable_proto.v1 import chat_pb2 as pb
from fairtable_proto.v1.chat_pb2_grpc import ChatServiceStub
from fairtable_runtime.asyncutil import BatchQueue, Notifier
from fairtable_runtime.cancellation import run_together
from fairtable_runtime.long_poll import HELD_DEADLINE
from fairtable_runtime.retries import attempt
from fairtable_runtime.rpc import call

GAP_SECONDS, RETRY_SECONDS = 0.2, 1
"""What comes within a gap shares one call, and one write to each connection."""
MOST_WAITING, MOST_COUNTED = 200, 2000


@dataclass(eq=False)
class _Watcher:
    player: str
    subject: str
    waiting: BatchQueue[Message] = field(default_factory=lambda: BatchQueue(MOST_WAITING))


class ChatRelay:
    def __init__(self, messages: aio.Channel, names: PresentNames) -> None:
        self._chat, self._names = ChatServiceStub(messages), names
        self._by_player: dict[str, set[_Watcher]] = {}
        self._uncounted: dict[_Watcher, None] = {}
        self._wanted = Notifier()

    async def serve(self, player: str, subject: str, writer: SocketWriter) -> None:
        """Until it is cancelled. The messages service names who may be sent what, so a stranger gets nothing."""
        watcher = _Watcher(player, subject)
        self._by_player.setdefault(player, set()).add(watcher)
        self._count([watcher])
        try:
            while True:
                await writer.write(writer.encode(await watcher.waiting.take(MOST_WAITING)))
        finally:
            self._uncounted.pop(watcher, None)
            self._by_player[player].remove(watcher)
            if not self._by_player[player]:
                del self._by_player[player]

    async def run(self) -> None:
        await run_together(self._follow_changes(), self._count_unread())

    async def _follow_changes(self) -> None:
        request = pb.AwaitChatChangesRequest()
        while True:
            with attempt("follow chat"):
                while True:
                    answer = await call(self._chat.AwaitChatChanges, request, HELD_DEADLINE)
                    request.after = answer.next
                    await self._pass_on(answer.changes)
                    rewritten = {change.subject for change in answer.changes if not change.message}
                    if rewritten or answer.all:
                        watchers = (watcher for own in self._by_player.values() for watcher in own)
                        self._count(each for each in watchers if answer.all or each.subject in rewritten)
                    await asyncio.sleep(GAP_SECONDS)
            await asyncio.sleep(RETRY_SECONDS)

    async def _count_unread(self) -> None:
        while True:
            if not self._uncounted:
                await self._wanted.wait()
            await asyncio.sleep(GAP_SECONDS)
            batch = list(islice(self._uncounted, MOST_COUNTED))
            for watcher in batch:
                del self._uncounted[watcher]
            asked = [pb.ChatWatcher(player=watcher.player, subject=watcher.subject) for watcher in batch]
            with attempt("count unread chat"):
                answer = await call(self._chat.CountUnreadChat, pb.CountUnreadChatRequest(watchers=asked))
                await self._pass_on(answer.changes)
                continue
            self._count(each for each in batch if each in self._by_player.get(each.player, ()))
            await asyncio.sleep(RETRY_SECONDS)

    def _count(self, watchers: Iterable[_Watcher]) -> None:
        """A count also tells its reader to fetch again whatever they have open."""
        self._uncounted |= dict.fromkeys(watchers)
        self._wanted.notify()

    async def _pass_on(self, changes: Iterable[pb.ChatChange]) -> None:
        named = [(change, Message(await self._names.apply(change.message))) for change in changes if change.message]
        for change, message in named:
            for player in change.players:
                for watcher in self._by_player.get(player, ()):
                    if change.subject in ("", watcher.subject) and not watcher.waiting.put(message):
                        self._count([watcher])
