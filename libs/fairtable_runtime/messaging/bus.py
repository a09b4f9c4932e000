"""What a service needs of the bus. A message may be lost or come twice."""

from collections.abc import Callable, Coroutine
from typing import Any, Protocol


class Bus(Protocol):
    async def publish(self, producer: str, message: bytes) -> None: ...

    async def subscribe(self, producer: str, receive: Callable[[bytes], None]) -> None: ...


BusTask = Callable[[Bus], Coroutine[Any, Any, None]]
