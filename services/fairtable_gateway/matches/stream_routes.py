"""A match as it goes on: a WebSocket for anyone, and server-sent events for spectators."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

import orjson
from fastapi import APIRouter, Depends, Header, Query, Response, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from fairtable_api.matches import Action
from fairtable_gateway.accounts.authentication import authenticate, no_token
from fairtable_gateway.http.dependencies import Backends, BackendsDep, LimitsDep, TokensDep
from fairtable_gateway.http.errors import invalid, problem, problem_response
from fairtable_gateway.http.middleware import read_json
from fairtable_gateway.http.rate_limits import REQUESTS, CallerLimits, no_room_for_a_stream
from fairtable_gateway.matches.routes import play
from fairtable_gateway.matches.seat_cache import SeatCache, SeatsDep
from fairtable_gateway.matches.views import fetch_frame
from fairtable_gateway.names.present_names import names_message
from fairtable_gateway.spectating.fanout import Viewer
from fairtable_gateway.spectating.match_spectators import PublicFrame, SpectatorRegistry, SpectatorsDep
from fairtable_gateway.spectating.socket_writer import Disconnected, EventStream, PlayerSocketWriter, SocketWriter
from fairtable_proto.v1.common_pb2 import Player
from fairtable_runtime.rpc import ApiError

LAST_SEQ = 2**31
SIGNED_OUT, TRY_AGAIN = 1008, 1013

router = APIRouter(prefix="/matches", tags=["matches"])


async def count_stream(limits: LimitsDep) -> AsyncIterator[None]:
    with limits.stream():
        yield


@router.get(
    "/{id}/feed",
    response_class=Response,
    responses={200: {"content": {"text/event-stream": {}}}, 204: {"description": "You have the last frame."}},
    dependencies=[Depends(count_stream)],
)
async def get_feed(
    id: str,
    backends: BackendsDep,
    spectators: SpectatorsDep,
    after: Annotated[int, Query(ge=0, lt=LAST_SEQ)] = 0,
    last_event_id: Annotated[int | None, Header(ge=0, lt=LAST_SEQ)] = None,
    viewers: Annotated[bool, Query(description="Also send events named `viewers`, with their number.")] = False,
) -> Response:
    """Public frames as server-sent events, each with its `seq` as `id`. It ends with the complete record."""
    after = after if last_event_id is None else last_event_id
    newest = await fetch_frame(backends, id, None)
    if newest["complete"] and after >= newest["seq"]:
        # The one answer after which a browser stops reconnecting.
        return Response(status_code=204)

    last_known = newest["seq"]

    def is_last(frame: PublicFrame) -> bool:
        return frame.complete and frame.seq >= last_known

    async def show(writer: SocketWriter) -> None:
        await writer.send(await spectators.watch(id, Viewer(writer, after, is_last, viewers)))

    return EventStream(show)


@router.websocket("/{id}/ws")
async def sit_in(
    socket: WebSocket,
    id: str,
    backends: BackendsDep,
    limits: LimitsDep,
    tokens: TokensDep,
    seats: SeatsDep,
    spectators: SpectatorsDep,
) -> None:
    try:
        after = socket.query_params.get("after", "0")
        if not (after.isascii() and after.isdigit() and len(after) < 10):
            raise ApiError("invalid", "`after`: it must be the last seq that you have, or 0")
        with limits.stream(seated=True):
            identity = None if _asks_for(socket, "public") else await authenticate(socket, tokens)
            player = identity.at_table if identity else None
            with tokens.revocation_of(identity) as revoked:
                seated = await seats.is_seated(id, player)
                if not (
                    limits.has_room(seated) or (seated and (await fetch_frame(backends, id, player))["tournament"])
                ):
                    raise no_room_for_a_stream()
                await socket.accept()
                match_socket = _MatchSocket(socket, backends, limits, spectators, seats, id, player)
                await match_socket.serve(int(after), seated, revoked)
    except ApiError as error:
        await socket.send_denial_response(problem_response(error))
    except (WebSocketDisconnect, Disconnected):
        pass


def _asks_for(socket: WebSocket, flag: str) -> bool:
    return socket.query_params.get(flag) in ("true", "1")


class _MatchSocket:
    def __init__(
        self,
        socket: WebSocket,
        backends: Backends,
        limits: CallerLimits,
        spectators: SpectatorRegistry,
        seats: SeatCache,
        match: str,
        player: Player | None,
    ) -> None:
        self._socket, self._backends, self._match, self._player = socket, backends, match, player
        self._limits, self._spectators, self._writer = limits, spectators, PlayerSocketWriter(socket.scope)
        self._seats, self._own_frame = seats, b""

    async def serve(self, after: int, seated: bool, revoked: asyncio.Event) -> None:
        listening, revocation = asyncio.create_task(self._listen()), asyncio.create_task(revoked.wait())
        showing = asyncio.create_task(self._show(after, seated))
        try:
            await asyncio.wait((listening, revocation), return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in (listening, revocation, showing):
                task.cancel()
        if listening.done():
            listening.result()
        else:
            await self._close_with(ApiError("bad_token", "this token no longer works; sign in again"), SIGNED_OUT)

    async def _listen(self) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            self._writer.answer_due = True
            await self._writer.answer(await self._answer(message.get("bytes") or (message.get("text") or "").encode()))

    async def _show(self, after: int, seated: bool) -> None:
        with suppress(WebSocketDisconnect, Disconnected):
            try:
                after = after if seated else await self._show_public(after)
                player, engine = self._player.id if self._player else "", self._backends.engine_of(self._match)
                if after and _asks_for(self._socket, "names"):
                    self._own_frame = orjson.dumps(await fetch_frame(self._backends, self._match, self._player))
                while True:
                    with self._backends.names.watching(lambda: self._own_frame, self._send_names):
                        shown = await engine.follow(self._match, player, after, self._send_own_frame)
                    self._seats.forget(self._match, player)
                    after = await self._show_public(shown, refused_at=after + 1)
            except ApiError as error:
                await self._close_with(error, TRY_AGAIN)

    def _send_own_frame(self, frame: bytes) -> bool:
        self._own_frame = self._backends.names.apply_known(frame)
        return self._writer.send_frame(self._own_frame)

    def _send_names(self) -> None:
        renamed = self._backends.names.apply_known(self._own_frame)
        if renamed != self._own_frame and _asks_for(self._socket, "names"):
            self._own_frame = renamed
            self._writer.send_frame(names_message(renamed))

    async def _close_with(self, error: ApiError, code: int) -> None:
        await self._writer.answer(_problem(error, None))
        with suppress(RuntimeError):
            await self._socket.close(code)

    async def _show_public(self, after: int, refused_at: int = 0) -> int:
        """Returns only if the viewer gets a seat, with the last `seq` that they were shown."""
        player = self._player.id if self._player else ""

        def sits(frame: PublicFrame) -> bool:
            # Older frames still name a former holder, who has the seat again only if it is passed back.
            return player in frame.players and (
                not refused_at or (frame.cause == "reassigned" and frame.seq > refused_at)
            )

        counted = _asks_for(self._socket, "viewers")
        viewer: Viewer[PublicFrame] = Viewer(self._writer, after, sits if player else None, counted)
        await self._spectators.watch(self._match, viewer, _asks_for(self._socket, "names"))
        return viewer.at

    async def _answer(self, message: bytes) -> bytes:
        key = None
        try:
            self._limits.charge(REQUESTS)
            fields = read_json(message)
            if isinstance(fields, dict):
                key = fields["key"] if isinstance(fields.get("key"), str) else None
                fields.pop("type", None)
            if self._player is None:
                raise no_token()
            answer = await play(self._backends, self._limits, self._match, self._player, Action.model_validate(fields))
        except ValidationError as error:
            return _problem(invalid(error.errors()), key)
        except ApiError as error:
            return _problem(error, key)
        return b'{"type":"answer","key":%b,%b' % (orjson.dumps(key), answer[1:])


def _problem(error: ApiError, key: str | None) -> bytes:
    return orjson.dumps(problem(error) | {"type": "problem", "key": key})
