"""Input from a pipe or a file. A line is read only when a decision waits for it, so it may be written ahead."""

import asyncio
import os
import sys
import threading
from contextlib import suppress

from fairtable_cli.terminal.keyboard import MAX_LINE, InputLine

_BLANK = b" \t\r\n"


class PipedInput:
    def __init__(self) -> None:
        self._unread = b""
        self._reading: asyncio.Future[bytes] | None = None
        self._ended = sys.stdin is None
        self._step: int | None = None
        self._offered = asyncio.Event()
        self.started = False
        """Once play has begun, the end of the input matters only at a decision: the others may still end the match."""

    def offer(self, step: int | None, timed_out: bool = False) -> None:
        self._step = step
        self._offered.set()

    async def read_line(self) -> InputLine:
        """Raises `EOFError` when the input has ended and more of it is needed."""
        while True:
            await self._fill_line()
            if not self._unread and (self._step is not None or not self.started):
                raise EOFError
            if self._step is not None:
                line, _, self._unread = self._unread.partition(b"\n")
                return InputLine(line.decode("utf-8-sig", "replace").strip()[:MAX_LINE], self._step)
            self._offered.clear()
            await self._offered.wait()

    async def _fill_line(self) -> None:
        self._unread = self._unread.lstrip(_BLANK)
        while not self._ended and b"\n" not in self._unread:
            # A read cannot be called off, so one whose reader was cancelled is left for the next.
            self._reading = self._reading or _read_in_a_thread()
            more, self._reading = await asyncio.shield(self._reading), None
            self._unread, self._ended = (self._unread[: 4 * MAX_LINE] + more).lstrip(_BLANK), not more


def _read_in_a_thread() -> asyncio.Future[bytes]:
    """The event loop cannot wait for a plain file, nor on Windows for a pipe."""
    result = asyncio.Future[bytes]()

    def read() -> None:
        try:
            more = os.read(sys.stdin.fileno(), 4096)
        except OSError:
            more = b""
        # The loop has closed if the command is ending.
        with suppress(RuntimeError):
            result.get_loop().call_soon_threadsafe(result.set_result, more)

    # A pool's thread would keep the command from ending while the pipe is open.
    threading.Thread(target=read, daemon=True).start()
    return result
