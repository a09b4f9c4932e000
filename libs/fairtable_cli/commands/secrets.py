"""`fairtable secrets`: everything secret that a cluster needs. It draws only what is missing."""

import argparse
import re
from pathlib import Path

from fairtable_cli.cluster_secrets import per_service
from fairtable_cli.cluster_secrets.folder import SecretsFolder
from fairtable_cli.failure import Failure
from fairtable_cli.output.printing import say
from fairtable_cli.supervisor.locks_and_ports import lock_folder
from fairtable_runtime import signing_keys
from fairtable_runtime.settings import SiteSettings

_HOST = r"[A-Za-z0-9]([A-Za-z0-9.-]{0,251}[A-Za-z0-9])?"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the Compose cluster looks in ./secrets")
    parser.add_argument("--site", type=_host, metavar="HOST", help=f"the proxy's name; default: {per_service.SITE}")
    parser.add_argument(
        "--postgres",
        type=_addresses,
        metavar="HOST[:PORT]",
        help=f"or a primary and its standbys, with commas between; default: {per_service.POSTGRES}",
    )
    parser.add_argument(
        "--nats", type=_host, nargs="+", metavar="HOST", help=f"default: {' '.join(per_service.NATS_HOSTS)}"
    )


def run(arguments: argparse.Namespace) -> int:
    folder: Path = arguments.folder
    postgres, nats = arguments.postgres or per_service.POSTGRES, list(arguments.nats or per_service.NATS_HOSTS)
    databases = [address.partition(":")[0] for address in postgres.split(",")]
    hosts = {"proxy": [arguments.site or per_service.SITE], "postgres": databases, "nats": nats}
    given = {"proxy": arguments.site, "postgres": arguments.postgres, "nats": arguments.nats}
    try:
        if folder.is_dir() and not (folder / "keys").is_dir() and {f.name for f in folder.iterdir()} - {"lock"}:
            raise Failure(f"{folder} holds other things; name a new folder, or one that this command made")
        with lock_folder(folder):
            secrets_folder, before = SecretsFolder(folder), _contents(folder)
            per_service.write_keys(secrets_folder)
            per_service.write_store_urls(secrets_folder, postgres, bool(arguments.postgres))
            until = per_service.write_certificates(secrets_folder, hosts, [holder for holder in given if given[holder]])
            per_service.write_routes(secrets_folder, nats)
            secrets_folder.password("grafana/password")
            written = [file for file, content in _contents(folder).items() if before.get(file) != content]
    except OSError as error:
        raise Failure(f"cannot keep secrets in {error.filename or folder}: {error.strerror}") from None
    holders = ", ".join(sorted({file.parent.name for file in written}))
    say(
        f"Wrote to {folder}: {holders}." if written else f"{folder} is complete; nothing was changed.",
        f"Host's key    {signing_keys.host_key(SiteSettings(data=folder)).public}",
        f"Certificates  good until {until:%Y-%m-%d}",
    )
    return 0


def _contents(folder: Path) -> dict[Path, bytes]:
    return {file: file.read_bytes() for file in folder.glob("*/*") if file.is_file() and file.parent.name != "stores"}


def _host(text: str) -> str:
    if not re.fullmatch(_HOST, text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a host's name or IPv4 address")
    return text.lower()


def _addresses(text: str) -> str:
    return ",".join(map(_address, text.split(",")))


def _address(text: str) -> str:
    host, colon, port = text.partition(":")
    if colon and not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
        raise argparse.ArgumentTypeError(f"{port!r} is not a port")
    return f"{_host(host)}:{port or 5432}"
