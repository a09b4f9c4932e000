"""Input from a pipe or a file. A line is read only when a decision waits for it, so it may be written ahead."""

import asyncio
import os
import sys

from fairtable_cli.terminal.keyboard import MAX_LINE, InputLine

_BLANK = b" \t\r\n"


class PipedInput:
    def __init__(self) -> None:
        self._unread = b""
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
            await _readable(sys.stdin.fileno())
            try:
                more = os.read(sys.stdin.fileno(), 4096)
            except OSError:
                more = b""
            self._unread, self._ended = (self._unread[: 4 * MAX_LINE] + more).lstrip(_BLANK), not more


async def _readable(file: int) -> None:
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    try:
        loop.add_reader(file, ready.set)
    except OSError:
        # A plain file cannot be waited for, and need not be.
        return await asyncio.sleep(0)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(file)
    return None
