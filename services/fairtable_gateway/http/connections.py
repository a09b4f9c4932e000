"""What connections may hold before and between requests, where no rate applies. docs/operators/limits.md has these."""

import asyncio
from collections import OrderedDict

LARGEST_HEAD, MOST_HEADERS, HEAD_SECONDS = 64 * 1024, 100, 10
"""Large, because a browser sends every cookie of `localhost`, whichever program set it."""
LARGEST_FRAMING = 256 * 1024
"""All of a chunked body that is not content: its chunks' sizes and extensions, and its trailers."""
MOST_PIPELINED = 16
MOST_DISCARDED = 16 * 1024 * 1024
"""What is read and dropped after a refusal, because a sender who is cut off may never see it."""
IDLE_SECONDS, UNREAD_SECONDS = 75, 30
LARGEST_SOCKET_MESSAGE = 1024 * 1024
"""Above the limit on a message, so that one just too large gets a problem rather than a close."""
MOST_CONTROL_FRAMES, CONTROL_FRAME_SECONDS = 1000, 10
MOST_CONNECTIONS, MOST_WAITING, MOST_UNFINISHED_HEADS = 30_000, 10_000, 1000
FILES_KEPT = 300
"""Of the process's open files, those that are not for clients: the services' channels and temporary files."""


class Droppable:
    """Connections of which the oldest makes room for a newer, so that holding many open keeps nobody out."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._transports: OrderedDict[asyncio.Transport, None] = OrderedDict()

    def add(self, transport: asyncio.Transport) -> None:
        self._transports[transport] = None
        if len(self._transports) > self._most:
            self.drop_oldest()

    def discard(self, transport: asyncio.Transport) -> None:
        self._transports.pop(transport, None)

    def drop_oldest(self) -> asyncio.Transport | None:
        if not self._transports:
            return None
        transport, _ = self._transports.popitem(last=False)
        transport.abort()
        return transport


class Connections:
    def __init__(self, most_files: int) -> None:
        self.most = min(MOST_CONNECTIONS, max(most_files - FILES_KEPT, most_files // 2))
        self.waiting = Droppable(MOST_WAITING)
        """Those for which the gateway has nothing to do until the client sends more."""
        self.unfinished_heads = Droppable(MOST_UNFINISHED_HEADS)
        self._open: set[asyncio.Transport] = set()

    def __len__(self) -> int:
        return len(self._open)

    def admit(self, transport: asyncio.Transport) -> bool:
        """Whether there was room."""
        while len(self._open) >= self.most:
            if not (dropped := self.waiting.drop_oldest()):
                return False
            self.forget(dropped)
        self._open.add(transport)
        self.waiting.add(transport)
        return True

    def forget(self, transport: asyncio.Transport) -> None:
        self._open.discard(transport)
        self.waiting.discard(transport)
        self.unfinished_heads.discard(transport)


class ReaderWatch:
    """Drops a client that has stopped reading. Closing would not do: it waits until all has been sent."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._loop = transport, asyncio.get_running_loop()
        self._unsent = self._stalled_seconds = 0
        self._timer = self._loop.call_later(UNREAD_SECONDS, self._look)

    def note_progress(self) -> None:
        self._stalled_seconds = 0

    def stop(self) -> None:
        self._timer.cancel()

    def _look(self) -> None:
        before, self._unsent = self._unsent, self._transport.get_write_buffer_size()
        self._stalled_seconds = self._stalled_seconds + 1 if 0 < before <= self._unsent else 0
        if self._stalled_seconds >= UNREAD_SECONDS:
            self._transport.abort()
        else:
            self._timer = self._loop.call_later(1 if self._unsent else UNREAD_SECONDS, self._look)
