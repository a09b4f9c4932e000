"""What a route can ask FastAPI for: the services' stubs, the caller's limits, and who the caller is."""

from typing import Annotated, Any

from fastapi import Depends, Response
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from fairtable_domain.errors import game_not_installed, no_such_match
from fairtable_domain.match_ids import engine_of, game_of
from fairtable_domain.match_settings import game_named
from fairtable_domain.shards import engine_for
from fairtable_domain.site_copy import SiteCopy
from fairtable_gateway.accounts.authentication import authenticate, require_identity
from fairtable_gateway.accounts.login_throttle import LoginThrottle
from fairtable_gateway.accounts.token_cache import Identity, TokenCache
from fairtable_gateway.heartbeats import Heartbeats
from fairtable_gateway.http.rate_limits import CallerLimits, RateLimiter
from fairtable_gateway.matches.engine_stream import EngineStream
from fairtable_gateway.messages.absent import ABSENT
from fairtable_gateway.messages.chat_relay import ChatRelay
from fairtable_gateway.messages.inbox_summaries import InboxSummaries
from fairtable_gateway.names.present_names import PresentNames
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_proto.v1.archive_pb2_grpc import ArchiveServiceStub
from fairtable_proto.v1.bots_pb2_grpc import BotsServiceStub
from fairtable_proto.v1.chat_pb2_grpc import ChatServiceStub
from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.email_pb2_grpc import EmailServiceStub
from fairtable_proto.v1.feed_pb2_grpc import FeedServiceStub
from fairtable_proto.v1.inbox_pb2_grpc import InboxServiceStub
from fairtable_proto.v1.matchmaking_pb2_grpc import MatchmakingServiceStub
from fairtable_proto.v1.pages_pb2_grpc import PagesServiceStub
from fairtable_proto.v1.privacy_pb2_grpc import PrivacyServiceStub
from fairtable_proto.v1.push_pb2_grpc import PushServiceStub
from fairtable_proto.v1.review_pb2_grpc import ReviewServiceStub
from fairtable_proto.v1.series_pb2_grpc import SeriesServiceStub
from fairtable_proto.v1.site_pb2_grpc import SiteServiceStub
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceStub
from fairtable_rules import games, is_installed
from fairtable_rules.registry import without_version
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings


class Backends:
    """The gRPC stubs of the services behind the gateway."""

    def __init__(self, service: Service[ServiceSettings]) -> None:
        self.channels = {name: service.channel(name) for name in service.settings.peers if name != "gateway"}
        self.accounts = AccountsServiceStub(self.channels["accounts"])
        self.site, self.site_copy = SiteServiceStub(self.channels["accounts"]), SiteCopy(self.channels["accounts"])
        self.own_status = service.report_status
        self.feed = FeedServiceStub(self.channels["feed"])
        self.matchmaking = MatchmakingServiceStub(self.channels["matchmaking"])
        self.tournaments = TournamentsServiceStub(self.channels["tournaments"])
        self.pages = PagesServiceStub(self.channels["tournaments"])
        self.series = SeriesServiceStub(self.channels["tournaments"])
        self.review = ReviewServiceStub(self.channels["review"])
        self.archive = ArchiveServiceStub(self.channels["review"])
        self.bots = BotsServiceStub(self.channels["bots"])
        messages = self.channels.get("messages", ABSENT)
        self.inbox = InboxServiceStub(messages)
        self.push = PushServiceStub(messages)
        self.email = EmailServiceStub(messages)
        self.chat = ChatServiceStub(messages)
        self.privacy = PrivacyServiceStub(messages)
        self.names = PresentNames(self.channels["accounts"], self.channels["tournaments"])
        self.inbox_summaries = InboxSummaries(messages)
        self.heartbeats = Heartbeats(self.channels)
        self.chat_relay = ChatRelay(messages, self.names)
        self.engines = {name: EngineStream(self.channels[name], self.heartbeats) for name in service.settings.engines}
        self._open_engines = service.settings.open_engines
        self._playing = {name: engine for name, engine in self.engines.items() if is_installed(game_of(name))}
        self.games = [game for game in games() if game in map(game_of, self.engines)]
        """Those that can be played here."""
        self.taken_away = set(map(game_of, self.engines.keys() - self._playing.keys()))

    def game_to_play(self, name: str) -> str:
        if (game := without_version(name)) in self.taken_away:
            raise game_not_installed(game)
        return game_named(name)

    def game_to_list(self, name: str | None) -> str:
        """For a list's filter, where none is any."""
        return game_named(name) if name and name not in self.taken_away else name or ""

    def engine_for(self, game: str, key: str) -> EngineStream:
        """Where a new match of that game goes."""
        return self.engines[engine_for(self._open_engines, self.game_to_play(game), key)]

    def engine_of(self, match: str) -> EngineStream:
        if engine := self._playing.get(name := engine_of(match)):
            return engine
        raise game_not_installed(game_of(name)) if name in self.engines else no_such_match()

    def keeper_of(self, match: str) -> EngineStream:
        """Its engine, even if the game is not installed."""
        if engine := self.engines.get(engine_of(match)):
            return engine
        raise no_such_match()


def as_json(content: bytes, status: int = 200) -> Response:
    """Passes on JSON that another service wrote. Every other route returns its model."""
    return Response(content, status, None, "application/json")


def component(kind: type) -> Any:
    """A dependency on the one object of this class that `__main__` gave to the app."""

    async def provide(connection: HTTPConnection) -> Any:
        return connection.app.state.components[kind]

    return Depends(provide)


async def _limits(connection: HTTPConnection) -> CallerLimits:
    return CallerLimits(connection.app.state.components[RateLimiter], connection.scope)


BackendsDep = Annotated[Backends, component(Backends)]
TokensDep = Annotated[TokenCache, component(TokenCache)]
LoginThrottleDep = Annotated[LoginThrottle, component(LoginThrottle)]
LimitsDep = Annotated[CallerLimits, Depends(_limits)]
# Only there to put the scheme into the OpenAPI schema.
_Bearer = Annotated[object, Depends(HTTPBearer(auto_error=False))]


async def _optional_player(connection: HTTPConnection) -> Player | None:
    identity = await authenticate(connection, connection.app.state.components[TokenCache])
    return identity.at_table if identity else None


async def _identity(connection: HTTPConnection, _: _Bearer) -> Identity:
    return await require_identity(connection, connection.app.state.components[TokenCache])


async def _player(connection: HTTPConnection, bearer: _Bearer) -> Player:
    return (await _identity(connection, bearer)).player


OptionalPlayer = Annotated[Player | None, Depends(_optional_player)]
CurrentIdentity = Annotated[Identity, Depends(_identity)]
CurrentPlayer = Annotated[Player, Depends(_player)]
