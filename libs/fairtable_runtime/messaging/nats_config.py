"""What a NATS server must be told: each kind of service signs in by itself, and publishes only its own facts."""

from collections.abc import Mapping, Sequence
from typing import Any

from fairtable_runtime.rpc.service_auth import ServiceCredentials

# Not a stream's update or purge, nor a second stream, which could be made to republish under another's subject.
_STREAM_CALLS = (
    "$JS.API.STREAM.NAMES",
    "$JS.API.STREAM.INFO.FACTS",
    "$JS.API.STREAM.CREATE.FACTS",
    "$JS.API.CONSUMER.*.FACTS",
    "$JS.API.CONSUMER.*.FACTS.>",
    "$JS.FC.>",
)


def authorization(credentials_by_kind: Mapping[str, ServiceCredentials]) -> dict[str, Any]:
    return {
        "users": [
            {
                "user": kind,
                "password": credentials.bus_password,
                "permissions": {"publish": [f"fairtable.facts.{kind}.*", *_STREAM_CALLS]},
            }
            for kind, credentials in credentials_by_kind.items()
            if kind not in ("gateway", "dealer")
        ]
    }


def routes(hosts: Sequence[str], password: str) -> dict[str, Any]:
    """For the `cluster` block of each node."""
    return {
        "authorization": {"user": "route", "password": password},
        "routes": [f"nats://route:{password}@{host}:6222" for host in hosts],
    }
