"""One player's invitations and turns, at all their tables. It starts from how things stand, so needs no resuming."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress

import orjson
from pydantic_core import to_json

from fairtable_gateway.http.dependencies import Backends
from fairtable_gateway.matches.lobby_routes import listed_table
from fairtable_proto.v1.engine_pb2 import LookRequest
from fairtable_proto.v1.facts_pb2 import Table
from fairtable_proto.v1.matchmaking_pb2 import ListTablesRequest
from fairtable_runtime.retries import attempt
from fairtable_runtime.rpc import DEADLINE, ApiError, call

HEARTBEAT, WAIT = 15, 20
MOST_UNSENT = 1000


class BotEventStream:
    def __init__(self, backends: Backends, player: str) -> None:
        self._backends, self._player = backends, player
        self._events: asyncio.Queue[bytes] = asyncio.Queue(MOST_UNSENT)
        self._playing: dict[str, asyncio.Task[None]] = {}

    async def events(self, revoked: asyncio.Event) -> AsyncGenerator[bytes, None]:
        """Server-sent events. It ends if the token is revoked or a service fails it; the reader connects again."""
        tasks = [asyncio.create_task(self._follow_tables()), asyncio.create_task(revoked.wait())]
        try:
            yield b":\n\n"
            while not any(task.done() for task in tasks):
                reading = asyncio.create_task(self._events.get())
                try:
                    await asyncio.wait([reading, *tasks], timeout=HEARTBEAT, return_when=asyncio.FIRST_COMPLETED)
                finally:
                    reading.cancel()
                yield b"data: %b\n\n" % reading.result() if reading.done() else b":\n\n"
        finally:
            for task in (*tasks, *self._playing.values()):
                task.cancel()

    async def _follow_tables(self) -> None:
        tag, invited = "", set[str]()
        with suppress(ApiError):
            while True:
                request = ListTablesRequest(player=self._player, unless=tag, wait_ms=WAIT * 1000)
                listed = await call(self._backends.matchmaking.ListTables, request, WAIT + DEADLINE)
                for table in listed.tables:
                    if table.status != "seating" and table.match not in self._playing:
                        self._playing[table.match] = asyncio.create_task(self._follow_match(table.match))
                    elif self._invites(table) and table.match not in invited:
                        shown = await self._backends.names.apply(to_json(listed_table(table)))
                        await self._events.put(b'{"type":"invitation","table":%b}' % shown)
                tag, invited = listed.tag, {table.match for table in listed.tables}
                self._playing = {m: task for m, task in self._playing.items() if m in invited or not task.done()}

    def _invites(self, table: Table) -> bool:
        return self._player in table.terms.reserved and all(seated.id != self._player for seated in table.players)

    async def _follow_match(self, match: str) -> None:
        engine, answered, over = self._backends.engine_of(match), -1, False

        def show(text: bytes) -> bool:
            nonlocal answered, over
            if self._events.full():
                return False
            frame = orjson.loads(text := self._backends.names.apply_known(text))
            if over := frame["complete"]:
                self._events.put_nowait(b'{"type":"over","frame":%b}' % text)
            elif frame["legal"] and frame["step"] != answered:
                self._events.put_nowait(b'{"type":"turn","frame":%b}' % text)
            # After a pause the same decision is called again.
            answered = frame["step"] if frame["legal"] else -1
            return not over

        while True:
            with attempt(f"follow match {match} for a bot"):
                if not (now := (await call(engine.stub.Look, LookRequest(match=match, player=self._player))).frame):
                    # The seat has passed to someone else.
                    return
                await engine.follow(match, self._player, orjson.loads(now)["seq"] - 1, show)
            if over:
                return
            await asyncio.sleep(0.5)
