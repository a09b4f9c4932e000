import os
from functools import partial

from fairtable_gateway.app import build_app
from fairtable_gateway.http.dependencies import Backends
from fairtable_gateway.http.metrics import metered
from fairtable_gateway.http.proxies import Proxies
from fairtable_gateway.http.rate_limits import RateLimiter
from fairtable_gateway.http.server import HttpServer
from fairtable_runtime.service import Service, run
from fairtable_runtime.settings import milliseconds


async def wire(service: Service) -> None:
    backends = Backends(service, RateLimiter(lifted=os.environ.get("FAIRTABLE_NO_LIMITS") == "1"))
    proxies, drain = Proxies(os.environ.get("FAIRTABLE_PROXIES", "")), milliseconds("DRAIN", 0) / 1000
    server = HttpServer(metered(build_app(backends, proxies)), os.environ.get("FAIRTABLE_HTTP", "127.0.0.1:8000"))
    service.add_gauge("open_streams", lambda: backends.limits.open_streams)
    service.add_task(server.serve_until_stopped)
    service.on_shutdown(lambda: server.drain(drain))
    service.add_task(backends.tokens.watch_revocations)
    for engine in backends.engines.values():
        service.add_task(partial(engine.run_after, backends.channels["accounts"]))


if __name__ == "__main__":
    run(wire)
