"""One live connection. Each message is the whole of its subject, so a new connection needs no resuming."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import aclosing, suppress
from functools import partial
from typing import Any

import orjson
from fastapi import WebSocket
from pydantic import ValidationError
from pydantic_core import to_json

from fairtable_api.live import Calls, LiveRequest, MyCalls, Watch
from fairtable_gateway.accounts.authentication import no_token
from fairtable_gateway.accounts.scopes import require_scope
from fairtable_gateway.accounts.token_cache import Identity
from fairtable_gateway.http.dependencies import Backends
from fairtable_gateway.http.errors import invalid, problem
from fairtable_gateway.http.middleware import read_json
from fairtable_gateway.http.rate_limits import REQUESTS, CallerLimits
from fairtable_gateway.live.changes import RETRY, WAIT
from fairtable_gateway.live.player_calls import PlayerCalls
from fairtable_gateway.matches.lobby_routes import ticket_of
from fairtable_gateway.matches.stream_routes import SIGNED_OUT
from fairtable_gateway.names.present_names import PresentNames
from fairtable_gateway.spectating.polling import poll_while_watched
from fairtable_gateway.spectating.socket_writer import Disconnected, Message, SocketWriter
from fairtable_gateway.tournaments.dependencies import TournamentReader
from fairtable_proto.v1.matchmaking_pb2 import GetTicketRequest
from fairtable_proto.v1.review_pb2 import AwaitWaitingCasesRequest
from fairtable_proto.v1.tournaments_pb2 import GetTournamentRequest
from fairtable_record.players import is_bot
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import DEADLINE, ApiError, Retryable, call

HEARTBEAT, TICKET_WAIT = 10, 3
GAP = 1
"""Seconds between two summaries, so that a large round's results do not each cost a summary for every viewer."""


def my_calls(names: PresentNames, identity: Identity | None, calls: PlayerCalls | None) -> MyCalls:
    found = calls.present() if calls else Calls(calls=[], official=False)
    official = found.official or bool(identity and identity.roles)
    player = identity.player.id if identity else None
    name = names.name_of(identity.player.id, None) or identity.player.name if identity else None
    return MyCalls(calls=found.calls, official=official, player=player, name=name, now=now())


class LiveConnection:
    def __init__(self, socket: WebSocket, backends: Backends, limits: CallerLimits, identity: Identity | None) -> None:
        self._socket, self._backends, self._limits, self._identity = socket, backends, limits, identity
        self._writer = SocketWriter(socket.scope)
        self._watch = Watch(type="watch")
        self._tasks: dict[str, asyncio.Task[None]] = {}

    async def serve(self, calls: PlayerCalls | None, revoked: asyncio.Event) -> None:
        listening, revocation = asyncio.create_task(self._listen()), asyncio.create_task(revoked.wait())
        self._start("calls", lambda: self._send_calls(calls))
        self._start("inbox", self._send_inbox)
        self._start("heartbeat", self._send_heartbeats)
        self._start("outage", self._send_outages)
        try:
            await asyncio.wait((listening, revocation), return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in (listening, revocation, *self._tasks.values()):
                task.cancel()
        if listening.done():
            listening.result()
        else:
            await self._send_problem(ApiError("bad_token", "this token no longer works; sign in again"), None)
            with suppress(RuntimeError):
                await self._socket.close(SIGNED_OUT)

    async def _listen(self) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            try:
                self._limits.charge(REQUESTS)
                text = message.get("bytes") or (message.get("text") or "").encode()
                request = LiveRequest.validate_python(read_json(text))
            except ValidationError as error:
                await self._send_problem(invalid(error.errors()), None)
            except ApiError as error:
                await self._send_problem(error, None)
            else:
                if isinstance(request, Watch):
                    self._change_watch(request)
                else:
                    self._start("ticket", self._send_ticket)

    def _change_watch(self, watch: Watch) -> None:
        before, self._watch = self._watch, watch
        if watch.tournament != before.tournament:
            self._start("tournament", self._send_summaries)
        if watch.waiting_cases != before.waiting_cases:
            self._start("waiting_cases", self._send_waiting_cases)
        if watch.chat != before.chat:
            self._start("chat", self._send_chat)

    def _start(self, subject: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """In place of any earlier work on that subject, so a connection never has more than one task for each."""

        async def run() -> None:
            with suppress(Disconnected):
                while True:
                    try:
                        return await work()
                    except ApiError as error:
                        await self._send_problem(error, subject)
                        if not isinstance(error, Retryable) or subject == "ticket":
                            return None
                    await asyncio.sleep(RETRY)

        if earlier := self._tasks.get(subject):
            earlier.cancel()
        self._tasks[subject] = poll_while_watched(run)

    async def _send_calls(self, calls: PlayerCalls | None) -> None:
        if calls is None:
            return await self._send(b'{"type":"calls",%b' % to_json(my_calls(self._backends.names, None, None))[1:])
        await calls.gathered()
        names, sent = self._backends.names, b""
        # Each connection needs a callback of its own, and a bound method would equal another tab's.
        with names.watching(lambda: sent, partial(calls.changed.notify)):
            while True:
                text = names.apply_known(
                    my_calls(names, self._identity, calls).model_dump_json(exclude={"now"}).encode()
                )
                if text == sent:
                    await calls.changed.wait()
                else:
                    sent = text
                    await self._send(b'{"type":"calls","now":%d,%b' % (now(), text[1:]))

    async def _send_inbox(self) -> None:
        if self._identity and not is_bot(player := self._identity.player.id):
            async with aclosing(self._backends.inbox_summaries.follow(player)) as summaries:
                async for summary in summaries:
                    await self._send(b'{"type":"inbox",%b' % self._backends.names.apply_known(summary)[1:])

    async def _send_heartbeats(self) -> None:
        """A browser shows a page no ping, so only this lets it notice a connection that has died."""
        while True:
            await asyncio.sleep(HEARTBEAT)
            await self._send(b'{"type":"heartbeat"}')

    async def _send_outages(self) -> None:
        """A summary tells of every other hold-up, but the tournaments service cannot report its own absence."""
        async for away in self._backends.heartbeats.follow("tournaments"):
            await self._send(orjson.dumps({"type": "outage", "tournaments": away}))

    async def _send_summaries(self) -> None:
        player, tag = self._identity.at_table if self._identity else None, ""
        while id := self._watch.tournament:
            reader = TournamentReader(id, self._backends, player)
            asked = GetTournamentRequest(unless=tag, wait_ms=WAIT * 1000, gather=True)
            view = await reader.read(reader.rpc.GetTournament, asked)
            if (latest := orjson.loads(view)["tag"]) != tag:
                tag = latest
                await self._send(b'{"type":"tournament","tournament":%b}' % await self._backends.names.apply(view))
                await asyncio.sleep(GAP)

    async def _send_waiting_cases(self) -> None:
        tag = ""
        while self._watch.waiting_cases:
            request = AwaitWaitingCasesRequest(reader=self._signed_in().player.id, unless=tag, wait_ms=WAIT * 1000)
            answer = await call(self._backends.review.AwaitWaitingCases, request, WAIT + 2 * DEADLINE)
            if answer.tag != tag:
                tag = answer.tag
                await self._send(b'{"type":"waiting_cases",%b' % (await self._backends.names.apply(answer.listing))[1:])

    async def _send_chat(self) -> None:
        if subject := self._watch.chat:
            await self._backends.chat_relay.serve(self._signed_in().player.id, subject, self._writer)

    async def _send_ticket(self) -> None:
        """Once for each asking: the socket of a locked phone stays open, and must not keep its owner in a queue."""
        require_scope(identity := self._signed_in(), "queue")
        request = GetTicketRequest(player=identity.player.id, wait_ms=TICKET_WAIT * 1000)
        answer = await call(self._backends.matchmaking.GetTicket, request, TICKET_WAIT + DEADLINE)
        await self._send(b'{"type":"ticket","ticket":%b}' % to_json(ticket_of(answer.ticket)))

    def _signed_in(self) -> Identity:
        if self._identity is None:
            raise no_token()
        return self._identity

    async def _send_problem(self, error: ApiError, about: str | None) -> None:
        await self._send(orjson.dumps(problem(error) | {"type": "problem", "about": about}))

    async def _send(self, text: bytes) -> None:
        await self._writer.send(Message(text))
