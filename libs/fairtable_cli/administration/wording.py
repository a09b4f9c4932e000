"""How `fairtable admin` writes times and events."""

from datetime import UTC, datetime

from fairtable_proto.v1.accounts_pb2 import AccountEvent
from fairtable_proto.v1.site_pb2 import AdminEvent


def time_of(at: int) -> str:
    return f"{datetime.fromtimestamp(at / 1000, UTC):%Y-%m-%d %H:%M} UTC"


def event_line(event: AccountEvent | AdminEvent) -> str:
    details = "".join(f"; {name}: {value}" for name, value in sorted(event.details.items()))
    return f"{time_of(event.at)}  {event.kind.replace('_', ' ')} by {event.by.name or 'the host'}{details}"
