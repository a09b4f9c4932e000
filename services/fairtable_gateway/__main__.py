from functools import partial

from fairtable_gateway.accounts.link_requests import LinkRequests
from fairtable_gateway.accounts.login_throttle import LoginThrottle
from fairtable_gateway.accounts.token_cache import TokenCache
from fairtable_gateway.app import build_routes
from fairtable_gateway.heartbeats import waking
from fairtable_gateway.http.dependencies import Backends
from fairtable_gateway.http.metrics import metered
from fairtable_gateway.http.middleware import RequestGuard
from fairtable_gateway.http.priority import moves_first
from fairtable_gateway.http.proxies import Proxies
from fairtable_gateway.http.rate_limits import RateLimiter
from fairtable_gateway.http.server import HttpServer
from fairtable_gateway.live.player_calls import CallRegistry
from fairtable_gateway.matches.game_list import described
from fairtable_gateway.matches.seat_cache import SeatCache
from fairtable_gateway.names.middleware import with_names
from fairtable_gateway.settings import GatewaySettings
from fairtable_gateway.spectating.broadcast_registry import BroadcastRegistry
from fairtable_gateway.spectating.match_spectators import SpectatorRegistry
from fairtable_gateway.tournaments.bundle_files import BundleFiles
from fairtable_gateway.tournaments.picture_encoder import PictureEncoder
from fairtable_rules.registry import load_failures
from fairtable_runtime.process import run
from fairtable_runtime.service import Service


async def wire(service: Service[GatewaySettings]) -> None:
    settings = service.settings
    backends, limiter = Backends(service), RateLimiter(lifted=settings.no_limits)
    tokens, spectators = TokenCache(backends.channels["accounts"]), SpectatorRegistry(backends)
    broadcasts, calls = BroadcastRegistry(backends, spectators), CallRegistry(backends)
    login_throttle, seats = LoginThrottle(limiter), SeatCache(backends)
    link_requests = LinkRequests(backends)
    app = build_routes(
        service.stopping,
        backends,
        limiter,
        tokens,
        login_throttle,
        link_requests,
        seats,
        spectators,
        broadcasts,
        calls,
        BundleFiles(),
        PictureEncoder(),
    )
    # The guard stands outside FastAPI's own layers, so that even its answer to a crash has our headers.
    routes = waking(with_names(app, backends.names), backends.heartbeats)
    guarded = RequestGuard(moves_first(routes), limiter, tokens, Proxies(settings.proxies))
    server = HttpServer(metered(guarded), settings.http)
    for failure in load_failures():
        service.report_game_trouble(str(failure))
    for game in list(backends.games):
        try:
            described(game)
        except Exception as error:
            backends.games.remove(game)
            service.report_game_trouble(f"the game {game} is not listed, as its files cannot be read: {error}")
    service.add_gauge("open_streams", lambda: limiter.open_streams)
    service.add_task(server.serve_until_stopped)
    service.on_shutdown(lambda: server.drain(settings.drain_seconds))
    service.add_task(partial(tokens.watch_revocations, backends.heartbeats))
    service.add_task(link_requests.run)
    service.add_task(backends.names.follow)
    service.add_task(backends.site_copy.follow)
    service.add_task(backends.heartbeats.run)
    service.add_task(backends.inbox_summaries.run)
    service.add_task(backends.chat_relay.run)
    for engine in backends.engines.values():
        service.add_task(partial(engine.run, backends.channels["accounts"], tokens.unchecked_ms))


if __name__ == "__main__":
    run(wire, GatewaySettings)
