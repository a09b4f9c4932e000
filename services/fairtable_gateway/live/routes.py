"""Where a player is wanted: asked once, or followed over the live connection."""

from contextlib import nullcontext

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from fairtable_api.live import MyCalls
from fairtable_gateway.accounts.authentication import authenticate
from fairtable_gateway.http.dependencies import BackendsDep, CurrentIdentity, LimitsDep, TokensDep
from fairtable_gateway.http.errors import problem_response
from fairtable_gateway.http.rate_limits import CALLS, MOST_LIVE_CONNECTIONS
from fairtable_gateway.live.connection import LiveConnection, my_calls
from fairtable_gateway.live.player_calls import CallsDep
from fairtable_gateway.spectating.socket_writer import Disconnected
from fairtable_runtime.rpc import ApiError

router = APIRouter(tags=["live"])


@router.get("/me/calls")
async def list_my_calls(
    identity: CurrentIdentity, backends: BackendsDep, registry: CallsDep, limits: LimitsDep
) -> MyCalls:
    """Where you are wanted now. The WebSocket `live/ws` sends the same on every change: see docs/reference/api.md."""
    limits.spend(CALLS, identity.player.id)
    with registry.of(identity.player.id) as calls:
        await calls.gathered()
        return my_calls(backends.names, identity, calls)


@router.websocket("/live/ws")
async def follow_live(
    socket: WebSocket, backends: BackendsDep, limits: LimitsDep, tokens: TokensDep, registry: CallsDep
) -> None:
    try:
        # A browser cannot leave its cookie off a socket, so a public screen asks to be nobody.
        public = socket.query_params.get("public") in ("true", "1")
        identity = None if public else await authenticate(socket, tokens)
        if identity:
            limits.spend(CALLS, identity.player.id)
            if registry.readers_of(identity.player.id) >= MOST_LIVE_CONNECTIONS:
                raise ApiError("too_fast", f"one player may hold {MOST_LIVE_CONNECTIONS} live connections open")
        with (
            limits.stream(),
            tokens.revocation_of(identity) as revoked,
            registry.of(identity.player.id) if identity else nullcontext() as calls,
        ):
            await socket.accept()
            await LiveConnection(socket, backends, limits, identity).serve(calls, revoked)
    except ApiError as error:
        await socket.send_denial_response(problem_response(error))
    except (WebSocketDisconnect, Disconnected):
        pass
