"""Two players who go through a script, on either server. Each moves as soon as they see the other's move."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import aiohttp

from tools.bench.servers import Server
from tools.bench.websocket import WebSocket

TIMEOUT_SECONDS = 120


class Guest(NamedTuple):
    id: str
    token: str


@dataclass
class Latencies:
    waits: list[float] = field(default_factory=list)
    """For each move, the seconds from its being sent until the opponent had it."""


class ScriptedMatch(ABC):
    def __init__(self, server: Server, actions: Sequence[str]) -> None:
        self.server, self.actions, self.id = server, actions, ""
        self.sockets: list[WebSocket] = []
        self.sent: list[float] = []
        self._seen, self._waits, self._paced = [0, 0], list[float](), False
        self._joined, self._acknowledged = asyncio.Semaphore(0), 0
        self.over = asyncio.Event()

    @abstractmethod
    async def create(self, http: aiohttp.ClientSession, pair: Sequence[Guest]) -> None:
        """Creates the match and takes both seats."""

    @abstractmethod
    def socket(self, seat: int | None, joined: Callable[[], None], saw_move: Callable[[], None]) -> WebSocket:
        """A socket, not yet connected, for a player or a spectator."""

    @abstractmethod
    def message(self, step: int) -> bytes: ...

    async def open(self, http: aiohttp.ClientSession, pair: Sequence[Guest]) -> None:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await self.create(http, pair)
            for seat in 0, 1:
                self.sockets.append(self.socket(seat, self._joined.release, partial(self._saw_move, seat)))
                await self.sockets[seat].connect(self.server.port)
                await self._joined.acquire()

    async def play(self, latencies: Latencies) -> None:
        """Until every move has been seen by both, and acknowledged."""
        self._waits = latencies.waits
        self.move()
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self.over.wait()
        finally:
            self.leave()

    def move_once(self, latencies: Latencies) -> bool:
        """One move, which the opponent does not answer. False if the last has not been seen yet."""
        self._waits, self._paced = latencies.waits, True
        if ready := min(self._seen) == len(self.sent):
            self.move()
        return ready

    def move(self) -> None:
        if (step := len(self.sent)) < len(self.actions):
            self.sent.append(time.perf_counter())
            self.sockets[step % 2].send(self.message(step))

    def leave(self) -> None:
        for socket in self.sockets:
            socket.close()
        self.sockets = []

    def acknowledged(self) -> None:
        self._acknowledged += 1
        self._end_if_over()

    def _saw_move(self, seat: int) -> None:
        step = self._seen[seat]
        self._seen[seat] += 1
        if step % 2 != seat:
            self._waits.append(time.perf_counter() - self.sent[step])
            if self.sockets and not self._paced:
                self.move()
        self._end_if_over()

    def _end_if_over(self) -> None:
        if self._acknowledged == len(self.actions) == min(self._seen):
            self.over.set()
