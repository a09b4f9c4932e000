"""Fan-out. Viewers who keep up are written to by one task, with bytes that are encoded once for them all."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from fairtable_gateway.spectating.socket_writer import Encoding, Message, SocketWriter
from fairtable_runtime.asyncutil import spawn

M = TypeVar("M", bound=Message)

HEARTBEAT = 15
WRITES_AT_A_TIME = 64
"""Then the players' moves have their turn."""
MESSAGES_A_WRITE = 32
_HEARTBEAT_MESSAGE = Message(b"")


@dataclass(slots=True, eq=False)
class Viewer(Generic[M]):
    writer: SocketWriter
    at: int
    """The number of the last message that they were sent."""
    stops_at: Callable[[M], bool] | None = None
    """Once it holds of a message, it must hold of all that follow."""
    wants_count: bool = False
    count: Message | None = None
    """The last count of viewers that they were sent."""


class Fanout(Generic[M]):
    """Numbered messages, of which the newest `capacity` bytes are kept. A viewer is only a place among them."""

    def __init__(self, capacity: int) -> None:
        self.capacity, self._size = capacity, 0
        self.dropped = 0
        self._kept: deque[M] = deque()
        self._count: Message | None = None
        self._up_to_date: dict[Viewer[M], asyncio.Future[None]] = {}
        self._changed = asyncio.Event()
        self._task = spawn(self._keep_serving())

    @property
    def end(self) -> int:
        return self.dropped + len(self._kept)

    def close(self) -> None:
        self._task.cancel()

    def publish(self, messages: Iterable[M]) -> None:
        for message in messages:
            self._kept.append(message)
            self._size += len(message.text)
        while self._size > self.capacity and len(self._kept) > 1:
            self._size -= len(self._kept.popleft().text)
            self.dropped += 1
        self._changed.set()

    def rewrite(self, change: Callable[[M], M]) -> None:
        """For those who have yet to be sent the kept messages."""
        self._kept = deque(map(change, self._kept))
        self._size = sum(len(message.text) for message in self._kept)

    def publish_count(self, message: Message) -> None:
        """The count of viewers. It is not numbered, and only the newest matters."""
        if message != self._count:
            self._count = message
            self._changed.set()

    def after(self, at: int) -> list[M]:
        start = at - self.dropped
        return list(islice(self._kept, start, start + MESSAGES_A_WRITE))

    async def follow(self, viewer: Viewer[M]) -> None:
        """For a viewer who has every message. Returns when they need a task of their own: they are behind, or stop."""
        if viewer.wants_count and self._count and viewer.count is not self._count:
            viewer.count = self._count
            await viewer.writer.send(self._count)
            return
        self._up_to_date[viewer] = released = asyncio.get_running_loop().create_future()
        try:
            await released
        finally:
            del self._up_to_date[viewer]

    async def _keep_serving(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT):
                    await self._changed.wait()
            quiet = not self._changed.is_set()
            self._changed.clear()
            pieces: dict[tuple[int, Encoding], tuple[bytes, list[M]]] = {}
            for count, (viewer, released) in enumerate(list(self._up_to_date.items()), 1):
                if not released.done() and not self._serve(viewer, pieces, quiet):
                    released.set_result(None)
                if count % WRITES_AT_A_TIME == 0:
                    await asyncio.sleep(0)

    def _serve(self, viewer: Viewer[M], pieces: dict[tuple[int, Encoding], tuple[bytes, list[M]]], quiet: bool) -> bool:
        """Whether they are still up to date."""
        transport, encode = viewer.writer.transport, viewer.writer.encode
        if transport.is_closing():
            return True
        if viewer.at < self.dropped:
            return False
        if viewer.at < self.end:
            if (piece := pieces.get((viewer.at, encode))) is None:
                piece = pieces[viewer.at, encode] = encode(messages := self.after(viewer.at)), messages
            encoded, messages = piece
            if transport.get_write_buffer_size() or (viewer.stops_at and viewer.stops_at(messages[-1])):
                return False
            transport.write(encoded)
            viewer.at += len(messages)
            if viewer.at < self.end:
                self._changed.set()
        elif quiet and not transport.get_write_buffer_size():
            transport.write(encode([_HEARTBEAT_MESSAGE]))
        if viewer.wants_count and self._count and viewer.count is not self._count:
            if transport.is_closing() or transport.get_write_buffer_size():
                return False
            viewer.count = self._count
            transport.write(encode([self._count]))
        return True
