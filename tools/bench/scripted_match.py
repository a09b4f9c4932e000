"""Two players who go through a script, on either server. Each moves as soon as they see the other's move."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import aiohttp

from tools.bench.servers import Server
from tools.bench.websocket import Wire

PATIENCE = 120


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)
    """For each move, the seconds from its being sent until the opponent had it."""


class ScriptedMatch(ABC):
    def __init__(self, server: Server, actions: Sequence[str]) -> None:
        self.server, self.actions, self.id = server, actions, ""
        self.wires: list[Wire] = []
        self.sent: list[float] = []
        self._seen, self._waits, self._paced = [0, 0], list[float](), False
        self._joined, self._acknowledged = asyncio.Semaphore(0), 0
        self.over = asyncio.Event()

    @abstractmethod
    async def lay(self, http: aiohttp.ClientSession, tokens: Sequence[str]) -> None:
        """Creates the match and takes both seats."""

    @abstractmethod
    def wire(self, seat: int | None, joined: Callable[[], None], saw_move: Callable[[], None]) -> Wire:
        """A socket, not yet connected, for a player or a spectator."""

    @abstractmethod
    def message(self, step: int) -> bytes: ...

    async def open(self, http: aiohttp.ClientSession, tokens: Sequence[str]) -> None:
        async with asyncio.timeout(PATIENCE):
            await self.lay(http, tokens)
            for seat in 0, 1:
                self.wires.append(self.wire(seat, self._joined.release, partial(self._saw_move, seat)))
                await self.wires[seat].connect(self.server.port)
                await self._joined.acquire()

    async def play(self, tally: Tally) -> None:
        """Until every move has been seen by both, and acknowledged."""
        self._waits = tally.waits
        self.move()
        try:
            async with asyncio.timeout(PATIENCE):
                await self.over.wait()
        finally:
            self.leave()

    def nudge(self, tally: Tally) -> bool:
        """One move, which the opponent does not answer. False if the last has not been seen yet."""
        self._waits, self._paced = tally.waits, True
        if ready := min(self._seen) == len(self.sent):
            self.move()
        return ready

    def move(self) -> None:
        if (step := len(self.sent)) < len(self.actions):
            self.sent.append(time.perf_counter())
            self.wires[step % 2].send(self.message(step))

    def leave(self) -> None:
        for wire in self.wires:
            wire.close()
        self.wires = []

    def acknowledged(self) -> None:
        self._acknowledged += 1
        self._end_if_over()

    def _saw_move(self, seat: int) -> None:
        step = self._seen[seat]
        self._seen[seat] += 1
        if step % 2 != seat:
            self._waits.append(time.perf_counter() - self.sent[step])
            if self.wires and not self._paced:
                self.move()
        self._end_if_over()

    def _end_if_over(self) -> None:
        if self._acknowledged == len(self.actions) == min(self._seen):
            self.over.set()
