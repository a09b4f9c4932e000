"""A person typing. Each line is marked with the decision that was on the screen when it was begun."""

import asyncio
import time
from contextlib import ExitStack
from typing import NamedTuple, Self

from fairtable_cli.terminal.keys import keys_going_to
from fairtable_cli.terminal.screen import Screen

MAX_LINE = 300
REACTION_SECONDS = 0.5
"""Seconds for which keys still belong to a decision that the clock has just taken away."""

_CTRL_D, _CTRL_U, _CTRL_W = "\x04", "\x15", "\x17"


class InputLine(NamedTuple):
    text: str
    step: int | None
    """None if no decision was waiting."""


class Keyboard:
    def __init__(self, screen: Screen) -> None:
        self._screen, self._held = screen, ExitStack()
        self._lines: asyncio.Queue[InputLine | None] = asyncio.Queue()
        self._typing = InputLine("", None)
        self._step: int | None = None
        self._too_soon_until = 0.0

    def __enter__(self) -> Self:
        self._held.enter_context(keys_going_to(self._press_each, lambda: self._lines.put_nowait(None)))
        self._screen.typing = lambda: self._typing.text
        return self

    def __exit__(self, *_: object) -> None:
        self._screen.typing = None
        self._held.close()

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

    def _press_each(self, keys: str) -> None:
        for key in keys:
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
