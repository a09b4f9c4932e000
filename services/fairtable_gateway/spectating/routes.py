"""The public streams that feed a broadcast page and its overlays, and what spectators and commentators fetch."""

import re
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request, Response, WebSocket, WebSocketDisconnect

from fairtable_api.matches import FramePage, ViewerCount
from fairtable_api.tournaments.responses import Standings
from fairtable_gateway.http.dependencies import BackendsDep, CurrentPlayer, LimitsDep, as_json
from fairtable_gateway.http.errors import problem_response
from fairtable_gateway.http.rate_limits import COMMENTARIES
from fairtable_gateway.matches.stream_routes import LAST_SEQ, count_stream
from fairtable_gateway.matches.views import fetch_frame
from fairtable_gateway.spectating.broadcast_registry import BroadcastsDep
from fairtable_gateway.spectating.match_spectators import SpectatorsDep
from fairtable_gateway.spectating.socket_writer import EventStream, SocketWriter, until_disconnected
from fairtable_gateway.tournaments.dependencies import TournamentReader
from fairtable_proto.v1.feed_pb2 import GetCommentaryRequest, GetFramesRequest
from fairtable_proto.v1.tournaments_pb2 import GetPanelRequest, GetStandingsRequest
from fairtable_runtime.rpc import ApiError, call

LONGEST_CURSOR = 64
COMMENTARY_SECONDS = 20
_FOLLOW = re.compile("|none|featured|(board|entrant):[1-9][0-9]{0,5}")

After = Annotated[int, Query(ge=0, lt=LAST_SEQ, description="The last `seq` that you have.")]

router = APIRouter(tags=["watching"])


def _check(follow: str, cursor: str) -> None:
    if not _FOLLOW.fullmatch(follow):
        raise ApiError("invalid", "`follow`: it must be `featured`, `board:N`, `entrant:N` or `none`")
    if len(cursor) > LONGEST_CURSOR:
        raise ApiError("invalid", "`after`: it must be the last cursor that you have")


@router.get(
    "/tournaments/{id}/broadcast",
    response_class=Response,
    responses={200: {"content": {"text/event-stream": {}}}},
    dependencies=[Depends(count_stream)],
)
async def get_broadcast(
    id: str,
    broadcasts: BroadcastsDep,
    follow: Annotated[str, Query(description="`featured`, `board:N`, `entrant:N` or `none`; else every board.")] = "",
    after: Annotated[str, Query(description="The last `cursor` that you have.")] = "",
    last_event_id: Annotated[str, Header()] = "",
) -> Response:
    """The current round as server-sent events, or as a WebSocket at `broadcast/ws`: see docs/reference/api.md."""
    _check(follow, cursor := last_event_id or after)
    return EventStream(partial(broadcasts.serve, await broadcasts.view_of(id), follow, cursor))


@router.websocket("/tournaments/{id}/broadcast/ws")
async def tune_in(
    socket: WebSocket, id: str, limits: LimitsDep, broadcasts: BroadcastsDep, follow: str = "", after: str = ""
) -> None:
    try:
        _check(follow, after)
        with limits.stream():
            view = await broadcasts.view_of(id)
            await socket.accept()
            await until_disconnected(broadcasts.serve(view, follow, after, SocketWriter(socket.scope)), socket.receive)
    except ApiError as error:
        await socket.send_denial_response(problem_response(error))
    except WebSocketDisconnect:
        pass


@router.get("/tournaments/{id}/broadcast/standings", response_model=Standings)
async def get_public_standings(id: str, request: Request, backends: BackendsDep) -> Response:
    """As the public sees them, even for staff: their screen may be on the air."""
    anyone = TournamentReader(id, backends)
    return await anyone.tagged(request, await anyone.read(anyone.rpc.GetStandings, GetStandingsRequest()))


@router.get("/matches/{id}/frames", response_model=FramePage)
async def list_frames(
    id: str, backends: BackendsDep, after: After = 0, limit: Annotated[int, Query(ge=1, le=500)] = 200
) -> Response:
    """Public frames, for rewinding."""
    backends.engine_of(id)
    found = await call(backends.feed.GetFrames, GetFramesRequest(match=id, after=after, limit=limit))
    return _frames(list(found.frames), found.more)


@router.get("/matches/{id}/viewers")
async def count_viewers(id: str, backends: BackendsDep, spectators: SpectatorsDep) -> ViewerCount:
    await fetch_frame(backends, id, None)
    return ViewerCount(viewers=await spectators.viewer_counts.of(id))


@router.get("/matches/{id}/commentary", response_model=FramePage)
async def get_commentary(
    id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep, after: After = 0
) -> Response:
    """For a tournament's commentators: the rounds of a match that the public has seen finish, with every hand."""
    tournament = (await fetch_frame(backends, id, None))["tournament"]
    panel = await call(backends.tournaments.GetPanel, GetPanelRequest(tournament=tournament)) if tournament else None
    if panel is None or player.id not in panel.commentators:
        raise ApiError("forbidden", "hands are shown only to the commentators of a tournament with `commentary` on")
    limits.spend(COMMENTARIES, player.id)
    found = await call(backends.feed.GetCommentary, GetCommentaryRequest(match=id, after=after), COMMENTARY_SECONDS)
    return _frames(list(found.frames), found.more)


def _frames(frames: list[bytes], more: bool) -> Response:
    return as_json(b'{"frames":[%b],"more":%b}' % (b",".join(frames), b"true" if more else b"false"))
