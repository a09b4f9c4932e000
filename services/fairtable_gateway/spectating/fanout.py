"""Fan-out. Viewers who keep up are written to by one task, with bytes that are encoded once for them all."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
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
_BEAT = Message(b"")


@dataclass(slots=True, eq=False)
class Viewer(Generic[M]):
    outlet: SocketWriter
    at: int
    """The number of the last message that they were sent."""
    stops_at: Callable[[M], bool] | None = None
    """Once it holds of a message, it must hold of all that follow."""
    hears_asides: bool = False
    aside: Message | None = None


class Fanout(Generic[M]):
    """Numbered messages, of which the newest `room` bytes are kept. A viewer is only a place among them."""

    def __init__(self, room: int) -> None:
        self.room, self._size = room, 0
        self.forgotten = 0
        self._kept: deque[M] = deque()
        self._aside: Message | None = None
        self._in_step: dict[Viewer[M], asyncio.Future[None]] = {}
        self._news = asyncio.Event()
        self._usher = spawn(self._keep_serving())

    @property
    def end(self) -> int:
        return self.forgotten + len(self._kept)

    def close(self) -> None:
        self._usher.cancel()

    def show(self, messages: Iterable[M]) -> None:
        for message in messages:
            self._kept.append(message)
            self._size += len(message.text)
        while self._size > self.room and len(self._kept) > 1:
            self._size -= len(self._kept.popleft().text)
            self.forgotten += 1
        self._news.set()

    def say_aside(self, message: Message) -> None:
        """It has no number, and only the newest matters."""
        if message != self._aside:
            self._aside = message
            self._news.set()

    def after(self, at: int) -> list[M]:
        start = at - self.forgotten
        return list(islice(self._kept, start, start + MESSAGES_A_WRITE))

    async def attend(self, viewer: Viewer[M]) -> None:
        """For a viewer who has every message. Returns when they need a task of their own: they are behind, or stop."""
        if viewer.hears_asides and self._aside and viewer.aside is not self._aside:
            viewer.aside = self._aside
            await viewer.outlet.send(self._aside)
            return
        self._in_step[viewer] = parted = asyncio.get_running_loop().create_future()
        try:
            await parted
        finally:
            del self._in_step[viewer]

    async def _keep_serving(self) -> None:
        while True:
            try:
                async with asyncio.timeout(HEARTBEAT):
                    await self._news.wait()
            except TimeoutError:
                pass
            quiet = not self._news.is_set()
            self._news.clear()
            pieces: dict[tuple[int, Encoding], tuple[bytes, list[M]]] = {}
            for count, (viewer, parted) in enumerate(list(self._in_step.items()), 1):
                if not parted.done() and not self._serve(viewer, pieces, quiet):
                    parted.set_result(None)
                if count % WRITES_AT_A_TIME == 0:
                    await asyncio.sleep(0)

    def _serve(self, viewer: Viewer[M], pieces: dict[tuple[int, Encoding], tuple[bytes, list[M]]], quiet: bool) -> bool:
        """Whether they are still in step."""
        transport, encode = viewer.outlet.transport, viewer.outlet.encode
        if transport.is_closing():
            return True
        if viewer.at < self.forgotten:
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
                self._news.set()
        elif quiet and not transport.get_write_buffer_size():
            transport.write(encode([_BEAT]))
        if viewer.hears_asides and self._aside and viewer.aside is not self._aside:
            if transport.is_closing() or transport.get_write_buffer_size():
                return False
            viewer.aside = self._aside
            transport.write(encode([self._aside]))
        return True
