"""On a terminal, a picture that is redrawn above a live last line. Anywhere else, a transcript."""

import asyncio
import shutil
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Self

from fairtable_cli.output.printing import columns_taken, printable, say
from fairtable_cli.settings import CommandSettings

_HOME_AND_CLEAR = "\x1b[H\x1b[J"
TICK = 0.2


class Screen:
    def __init__(self, away: Callable[[], bool] = bool) -> None:
        self._away = away
        # Some consoles of Windows would print the codes that redraw.
        redraws = sys.platform != "win32" and CommandSettings.from_environment().term != "dumb"
        self.live = sys.stdout.isatty() and redraws
        self.status: Callable[[], str] = str
        """Gives the last line, such as the clocks and a prompt."""
        self.typing: Callable[[], str] | None = None
        """Gives what has been typed after it, if there is a keyboard."""
        self._last_line = ""
        self._cleared = False
        self._tick: asyncio.TimerHandle | None = None

    def __enter__(self) -> Self:
        self._keep_ticking()
        return self

    def __exit__(self, *_: object) -> None:
        if self._tick:
            self._tick.cancel()
        # After a hang-up there is no terminal left to tidy.
        with suppress(OSError):
            self._write_last_line("")

    def draw(self, lines: Sequence[str]) -> None:
        if not self.live:
            return self.tell("", *lines)
        rows = shutil.get_terminal_size().lines
        if len(lines) >= rows:
            lines = [line for line in lines if line]
        # What was on the terminal before is scrolled away, not wiped.
        sys.stdout.write(("" if self._cleared else "\n" * rows) + _HOME_AND_CLEAR)
        self._cleared, self._last_line = True, ""
        return self.tell(*lines)

    def tell(self, *lines: str) -> None:
        self._write_last_line("")
        say(*lines)
        self.refresh()

    def refresh(self) -> None:
        if self.live or self.typing:
            line = printable(
                ("The server is away; reconnecting… " if self._away() else self.status())
                + (self.typing() if self.typing else "")
            )
            # A line that wrapped could not be written over.
            while _width(line) >= max(2, shutil.get_terminal_size().columns):
                line = line[1:]
            self._write_last_line(line)

    def _keep_ticking(self) -> None:
        with suppress(OSError):
            self.refresh()
            self._tick = asyncio.get_running_loop().call_later(TICK, self._keep_ticking)

    def _write_last_line(self, line: str) -> None:
        if line != self._last_line:
            sys.stdout.write(f"\r{' ' * _width(self._last_line)}\r{line}")
            sys.stdout.flush()
            self._last_line = line


def _width(text: str) -> int:
    written = text.encode(sys.stdout.encoding, sys.stdout.errors or "replace").decode(sys.stdout.encoding)
    return columns_taken(written)
