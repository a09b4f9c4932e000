"""The operator's way to a running platform: by its data folder, or by the same settings as a service."""

import json
from pathlib import Path

from grpc import aio

from fairtable_cli.failure import Failure
from fairtable_cli.supervisor.activity import activity_of
from fairtable_runtime.rpc.client import channel_to, set_credentials
from fairtable_runtime.settings import SiteSettings


def addresses(data: Path) -> dict[str, str]:
    if peers := SiteSettings.from_environment().peers:
        return peers
    try:
        running = json.loads((data / "running.json").read_text())["processes"]
        return {name: process["address"] for name, process in running.items() if name != "nats"}
    except PermissionError:
        raise Failure(f"{data} cannot be read; run this as the user who runs `fairtable up`") from None
    except (OSError, ValueError, LookupError, TypeError):
        raise not_running(data) from None


def site_url(data: Path) -> str:
    """For a link. Empty on a cluster that has not been told its address."""
    if url := SiteSettings.from_environment().site_url:
        return url
    try:
        running = json.loads((data / "running.json").read_text())
        return str(running.get("site_url") or running["url"])
    except (OSError, ValueError, LookupError):
        return ""


def is_waiting_for_a_core(data: Path, service: str) -> bool:
    """Or running on one. It is known only of a service that `fairtable up` started on this folder."""
    try:
        return activity_of(json.loads((data / "running.json").read_text())["processes"][service]["pid"]).runnable
    except (OSError, ValueError, LookupError, TypeError):
        return False


def channel(data: Path, service: str) -> aio.Channel:
    if (address := addresses(data).get(service)) is None:
        raise not_running(data)
    site = SiteSettings.from_environment(data=data)
    set_credentials(site.credentials_of("operator"))
    return channel_to(address, site.tls, service)


def not_running(data: Path) -> Failure:
    return Failure(f"no platform is running on {data}; start it with `fairtable up`, or name its folder with --data")
