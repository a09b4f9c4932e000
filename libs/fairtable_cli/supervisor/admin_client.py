"""The operator's way to a running platform: by its data folder, or by the same settings as a service."""

from pathlib import Path

from grpc import aio

from fairtable_cli.failure import Failure
from fairtable_cli.supervisor import running_site
from fairtable_cli.supervisor.activity import activity_of
from fairtable_runtime.rpc.client import channel_to, set_credentials
from fairtable_runtime.settings import SiteSettings


def addresses(data: Path) -> dict[str, str]:
    if peers := SiteSettings.from_environment().peers:
        return peers
    return {name: process.address for name, process in running_site.read(data).processes.items() if name != "nats"}


def site_url(data: Path) -> str:
    """For a link. Empty on a cluster that has not been told its address."""
    if url := SiteSettings.from_environment().site_url:
        return url
    try:
        running = running_site.read(data)
    except Failure:
        return ""
    return running.site_url or running.url


def is_waiting_for_a_core(data: Path, service: str) -> bool:
    """Or running on one. It is known only of a service that `fairtable up` started on this folder."""
    try:
        pid = running_site.read(data).processes[service].pid
    except (Failure, KeyError):
        return False
    return pid is not None and activity_of(pid).runnable


def channel(data: Path, service: str) -> aio.Channel:
    if (address := addresses(data).get(service)) is None:
        raise running_site.not_running(data)
    site = SiteSettings.from_environment(data=data)
    set_credentials(site.credentials_of("operator"))
    return channel_to(address, site.tls, service)
