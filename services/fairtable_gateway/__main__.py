from functools import partial

from fairtable_gateway.accounts.login_throttle import LoginThrottle
from fairtable_gateway.accounts.token_cache import TokenCache
from fairtable_gateway.app import build_routes
from fairtable_gateway.http.dependencies import Backends
from fairtable_gateway.http.metrics import metered
from fairtable_gateway.http.middleware import RequestGuard
from fairtable_gateway.http.proxies import Proxies
from fairtable_gateway.http.rate_limits import RateLimiter
from fairtable_gateway.http.server import HttpServer
from fairtable_gateway.live.player_calls import CallRegistry
from fairtable_gateway.matches.seat_cache import SeatCache
from fairtable_gateway.names.middleware import with_names
from fairtable_gateway.settings import GatewaySettings
from fairtable_gateway.spectating.broadcast_registry import BroadcastRegistry
from fairtable_gateway.spectating.match_spectators import SpectatorRegistry
from fairtable_runtime.process import run
from fairtable_runtime.service import Service


async def wire(service: Service[GatewaySettings]) -> None:
    settings = service.settings
    backends, limiter = Backends(service), RateLimiter(lifted=settings.no_limits)
    tokens, spectators = TokenCache(backends.channels["accounts"]), SpectatorRegistry(backends)
    broadcasts, calls = BroadcastRegistry(backends, spectators), CallRegistry(backends)
    login_throttle, seats = LoginThrottle(limiter), SeatCache(backends)
    app = build_routes(
        service.stopping, backends, limiter, tokens, login_throttle, seats, spectators, broadcasts, calls
    )
    # The guard stands outside FastAPI's own layers, so that even its answer to a crash has our headers.
    server = HttpServer(
        metered(RequestGuard(with_names(app, backends.names), limiter, tokens, Proxies(settings.proxies))),
        settings.http,
    )
    service.add_gauge("open_streams", lambda: limiter.open_streams)
    service.add_task(server.serve_until_stopped)
    service.on_shutdown(lambda: server.drain(settings.drain_seconds))
    service.add_task(tokens.watch_revocations)
    service.add_task(backends.names.follow)
    for engine in backends.engines.values():
        service.add_task(partial(engine.run_after, backends.channels["accounts"]))


if __name__ == "__main__":
    run(wire, GatewaySettings)
