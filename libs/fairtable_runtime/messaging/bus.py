"""What a service needs of the bus. A message may be lost or come twice."""

from collections.abc import Callable, Coroutine
from typing import Any, Protocol

from fairtable_runtime.rpc.service_auth import kind_of


class Bus(Protocol):
    async def publish(self, producer: str, message: bytes) -> None: ...

    async def subscribe(self, producer: str, receive: Callable[[bytes], None]) -> None: ...


BusTask = Callable[[Bus], Coroutine[Any, Any, None]]


def digest_of(producer: str) -> str | None:
    """The name under which an engine publishes its facts again, without those that are for spectators only."""
    return f"{producer}-digest" if kind_of(producer) == "engine" else None
