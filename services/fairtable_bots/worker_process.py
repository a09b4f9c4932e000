"""A game AI in its own process, so that no search holds up the service, and one that hangs can be ended."""

import asyncio
import contextlib
import logging
import sys
from asyncio.subprocess import PIPE, Process
from typing import Any

import orjson

from fairtable_runtime.asyncutil import monotonic
from fairtable_runtime.observability.logs import in_words
from fairtable_runtime.rpc import ApiError, unavailable

WARM_UP_SECONDS, ANSWER_SECONDS, IDLE_SECONDS = 120, 20, 600
MOST_MOVES_WAITING, MOST_POSITIONS_WAITING = 200, 50

log = logging.getLogger(__name__)


class WorkerProcess:
    def __init__(self, max_waiting: int) -> None:
        self._max_waiting, self.waiting = max_waiting, 0
        self._process: Process | None = None
        self._warm: set[str] = set()
        self._lock, self._last_used = asyncio.Lock(), 0.0

    async def ask(self, game: str, function: str, *arguments: Any) -> Any:
        if self.waiting >= self._max_waiting:
            raise ApiError("full", "the computer is busy; try again in a moment")
        self.waiting += 1
        try:
            async with self._lock:
                if game not in self._warm:
                    await self._exchange(WARM_UP_SECONDS, game=game, function="warm_up", arguments=[])
                    self._warm.add(game)
                return await self._exchange(ANSWER_SECONDS, game=game, function=function, arguments=arguments)
        finally:
            self.waiting -= 1

    async def run(self) -> None:
        """Stops an idle worker, because a search takes much memory."""
        try:
            while True:
                await asyncio.sleep(IDLE_SECONDS / 10)
                if not self.waiting and monotonic() - self._last_used > IDLE_SECONDS:
                    await self._stop()
        finally:
            await self._stop()

    async def _exchange(self, seconds: float, **question: Any) -> Any:
        try:
            async with asyncio.timeout(seconds):
                command = sys.executable, "-P", "-m", "fairtable_ai.worker"
                process = self._process = self._process or await asyncio.create_subprocess_exec(
                    *command, stdin=PIPE, stdout=PIPE
                )
                assert process.stdin and process.stdout
                process.stdin.write(orjson.dumps(question) + b"\n")
                if not (answer := await process.stdout.readline()):
                    raise ConnectionError("its process ended")
                reply = orjson.loads(answer)
        except (TimeoutError, OSError, RuntimeError, ValueError) as error:
            reply = {"error": in_words(error)}
            await self._stop()
        except asyncio.CancelledError:
            # Its answer would be taken for the next question's.
            await self._stop()
            raise
        finally:
            self._last_used = monotonic()
        if "error" in reply:
            log.error("the AI failed at %s %s: %s", question["game"], question["function"], reply["error"])
            raise unavailable("the computer")
        return reply["answer"]

    async def _stop(self) -> None:
        process, self._process, self._warm = self._process, None, set()
        if process:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()
