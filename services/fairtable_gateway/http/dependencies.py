"""The front desk: all that a route can reach, and who is asking."""

from collections import OrderedDict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import orjson
from fastapi import Depends, Response
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection
from starlette.types import Scope

from fairtable_domain.match_ids import engine_of
from fairtable_gateway.accounts.login_throttle import LoginThrottle
from fairtable_gateway.accounts.scopes import check_scope
from fairtable_gateway.accounts.token_cache import TURNED_AWAY, Identity, TokenCache, token_in
from fairtable_gateway.http.middleware import caller_of
from fairtable_gateway.http.rate_limits import RateLimiter
from fairtable_gateway.http.server import STAYS_OPEN
from fairtable_gateway.matches.engine_stream import EngineStream
from fairtable_gateway.spectating.broadcast_registry import BroadcastRegistry
from fairtable_gateway.spectating.match_spectators import SpectatorRegistry
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_proto.v1.bots_pb2_grpc import BotsServiceStub
from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.engine_pb2 import GetRecordRequest, LookRequest
from fairtable_proto.v1.feed_pb2 import GetFrameRequest
from fairtable_proto.v1.feed_pb2_grpc import FeedServiceStub
from fairtable_proto.v1.matchmaking_pb2_grpc import MatchmakingServiceStub
from fairtable_proto.v1.review_pb2_grpc import ReviewServiceStub
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceStub
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError, no_such_match
from fairtable_runtime.service import Service

SEATS_REMEMBERED = 20_000


class Backends:
    def __init__(self, service: Service, limits: RateLimiter) -> None:
        self.limits, self.login_throttle = limits, LoginThrottle(limits)
        self.channels = {name: service.channel(name) for name in service.settings.peers if name != "gateway"}
        self.accounts = AccountsServiceStub(self.channels["accounts"])
        self.feed = FeedServiceStub(self.channels["feed"])
        self.matchmaking = MatchmakingServiceStub(self.channels["matchmaking"])
        self.tournaments = TournamentsServiceStub(self.channels["tournaments"])
        self.review = ReviewServiceStub(self.channels["review"])
        self.bots = BotsServiceStub(self.channels["bots"])
        self.engines = {name: EngineStream(self.channels[name]) for name in service.settings.engines}
        self.tokens = TokenCache(self.channels["accounts"])
        self.spectators = SpectatorRegistry(self.channels["feed"])
        self.broadcasts = BroadcastRegistry(self.tournaments, self.spectators)
        self.stopping = service.stopping
        self._seated: OrderedDict[tuple[str, str], None] = OrderedDict()

    def engine_of(self, match: str) -> EngineStream:
        if engine := self.engines.get(engine_of(match)):
            return engine
        raise no_such_match()

    async def frame(self, match: str, player: Player | None) -> dict[str, Any]:
        """The match as this viewer may know it: from the engine if they have a seat, else from the feed."""
        engine, seen = self.engine_of(match), b""
        if player:
            seen = (await call(engine.stub.Look, LookRequest(match=match, player=player.id))).frame
        frame: dict[str, Any] = orjson.loads(
            seen or (await call(self.feed.GetFrame, GetFrameRequest(match=match))).frame
        )
        return frame

    async def record(self, match: str, player: Player | None) -> bytes:
        request = GetRecordRequest(match=match, player=player.id if player else "")
        return (await call(self.engine_of(match).stub.GetRecord, request)).record

    def saw_seated(self, match: str, player: Player) -> None:
        self._seated[match, player.id] = None
        if len(self._seated) > SEATS_REMEMBERED:
            self._seated.popitem(last=False)

    async def is_seated(self, match: str, player: Player | None) -> bool:
        """A seat is never given back, so one that we saw taken needs no call."""
        if player and (match, player.id) in self._seated:
            return True
        return (await self.frame(match, player))["you"] is not None

    @contextmanager
    def stream(self, scope: Scope, seated: bool = False) -> Iterator[None]:
        """For a request that stays open. It counts against a limit, and a gateway that stops does not wait for it."""
        with self.limits.stream(caller_of(scope), seated):
            scope[STAYS_OPEN].set()
            yield

    async def identity(
        self, connection: HTTPConnection, passing_over: Collection[str] = TURNED_AWAY
    ) -> Identity | None:
        token = token_in(connection)
        if "authorization" in connection.headers:
            if not token:
                raise ApiError("bad_token", "the header must read `Authorization: Bearer TOKEN`")
            return await self.tokens.of(token)
        try:
            return await self.tokens.of(token) if token else None
        except ApiError as error:
            # A browser cannot help sending a stale cookie, so that must not keep it from watching.
            if error.code not in passing_over:
                raise
            return None


def no_token() -> ApiError:
    return ApiError("no_token", "send `Authorization: Bearer TOKEN`; POST /api/v1/guests gives a token")


def as_json(content: Any, status: int = 200) -> Response:
    """Passes on JSON that another service wrote. Every other route returns its model."""
    return Response(content if isinstance(content, bytes) else orjson.dumps(content), status, None, "application/json")


async def _backends(connection: HTTPConnection) -> Backends:
    backends: Backends = connection.app.state.backends
    return backends


BackendsDep = Annotated[Backends, Depends(_backends)]
# Only there to put the scheme into the OpenAPI schema.
_Bearer = Annotated[object, Depends(HTTPBearer(auto_error=False))]


async def _optional_player(connection: HTTPConnection, backends: BackendsDep) -> Player | None:
    identity = await backends.identity(connection)
    return identity.at_table if identity else None


async def _identity(connection: HTTPConnection, backends: BackendsDep, _: _Bearer) -> Identity:
    if identity := await backends.identity(connection, passing_over=("bad_token",)):
        check_scope(connection, identity)
        return identity
    raise no_token()


async def _player(connection: HTTPConnection, backends: BackendsDep, bearer: _Bearer) -> Player:
    return (await _identity(connection, backends, bearer)).player


OptionalPlayer = Annotated[Player | None, Depends(_optional_player)]
CurrentIdentity = Annotated[Identity, Depends(_identity)]
CurrentPlayer = Annotated[Player, Depends(_player)]
