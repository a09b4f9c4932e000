import os
from functools import partial

from fairtable_gateway.app import build_app
from fairtable_gateway.http.dependencies import Desk
from fairtable_gateway.http.metrics import metered
from fairtable_gateway.http.proxies import Proxies
from fairtable_gateway.http.rate_limits import Limits
from fairtable_gateway.http.server import Door
from fairtable_runtime.service import Service, run
from fairtable_runtime.settings import milliseconds


async def wire(service: Service) -> None:
    desk = Desk(service, Limits(lifted=os.environ.get("FAIRTABLE_NO_LIMITS") == "1"))
    proxies, drain = Proxies(os.environ.get("FAIRTABLE_PROXIES", "")), milliseconds("DRAIN", 0) / 1000
    door = Door(metered(build_app(desk, proxies)), os.environ.get("FAIRTABLE_HTTP", "127.0.0.1:8000"))
    service.count("open_streams", lambda: desk.limits.open_streams)
    service.keep_running(door.stay_open)
    service.before_stopping(lambda: door.drain(drain))
    service.keep_running(desk.identities.heed_recalls)
    for engine in desk.engines.values():
        service.keep_running(partial(engine.run_after, desk.channels["accounts"]))


if __name__ == "__main__":
    run(wire)
