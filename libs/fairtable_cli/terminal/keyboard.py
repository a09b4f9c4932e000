"""A person typing. Each line is marked with the decision that was on the screen when it was begun."""

import asyncio
import os
import re
import signal
import sys
import termios
import time
import tty
from contextlib import suppress
from typing import NamedTuple, Self

from fairtable_cli.terminal.screen import Screen

MAX_LINE = 300
REACTION_SECONDS = 0.5
"""Seconds for which keys still belong to a decision that the clock has just taken away."""

_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)?")
_CTRL_D, _CTRL_U, _CTRL_W = "\x04", "\x15", "\x17"


class InputLine(NamedTuple):
    text: str
    step: int | None
    """None if no decision was waiting."""


class Keyboard:
    def __init__(self, screen: Screen) -> None:
        self._screen, self._file = screen, sys.stdin.fileno()
        self._lines: asyncio.Queue[InputLine | None] = asyncio.Queue()
        self._typing = InputLine("", None)
        self._step: int | None = None
        self._too_soon_until = 0.0

    def __enter__(self) -> Self:
        self._modes = termios.tcgetattr(self._file)
        self._take_keys()
        loop = asyncio.get_running_loop()
        loop.add_reader(self._file, self._read)
        # The shell puts its own modes back while we are suspended.
        loop.add_signal_handler(signal.SIGCONT, self._take_keys)
        self._screen.typing = lambda: self._typing.text
        return self

    def __exit__(self, *_: object) -> None:
        loop = asyncio.get_running_loop()
        loop.remove_reader(self._file)
        loop.remove_signal_handler(signal.SIGCONT)
        self._screen.typing = None
        with suppress(termios.error):
            termios.tcsetattr(self._file, termios.TCSAFLUSH, self._modes)

    def offer(self, step: int | None, timed_out: bool = False) -> None:
        """Says which decision is now on the screen, and whether the clock took the one before."""
        self._step = step
        if timed_out:
            self._too_soon_until = time.monotonic() + REACTION_SECONDS

    async def read_line(self) -> InputLine:
        """Raises `EOFError` after Ctrl-D."""
        if (line := await self._lines.get()) is None:
            raise EOFError
        return line

    def _take_keys(self) -> None:
        # Whole lines from the terminal would not tell when they were begun, and a redraw would wipe them.
        tty.setcbreak(self._file, termios.TCSAFLUSH)

    def _read(self) -> None:
        try:
            keys = os.read(self._file, 1024)
        except OSError:
            keys = b""
        if not keys:
            asyncio.get_running_loop().remove_reader(self._file)
            self._lines.put_nowait(None)
            return
        for key in _ESCAPE_SEQUENCE.sub("", keys.decode(errors="replace")):
            self._press(key)
        self._screen.refresh()

    def _press(self, key: str) -> None:
        text, step = self._typing
        if not text:
            step = self._step if time.monotonic() >= self._too_soon_until else None
        if key in "\r\n":
            if text.strip():
                self._lines.put_nowait(InputLine(text.strip(), step))
            text = ""
        elif key == _CTRL_D and not text:
            self._lines.put_nowait(None)
        elif key in "\x7f\b":
            text = text[:-1]
        elif key == _CTRL_U:
            text = ""
        elif key == _CTRL_W:
            text = text[: text.rstrip().rfind(" ") + 1]
        elif key.isprintable() and len(text) < MAX_LINE:
            text += key
        self._typing = InputLine(text, step)
