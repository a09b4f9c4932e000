"""A decision's legal actions as a menu, and the short ways of picking one."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from fairtable_cli import boards
from fairtable_client import Frame

MOST_MENU_LINES = 8
"""A longer menu would push the board off the screen."""


def menu(frame: Frame) -> list[str]:
    if own := _ask_game(frame, "menu"):
        return _in_columns(own[0])
    if not boards.own(frame.game, "SHOW_MENU", True):
        return []
    if len(lines := listing(frame)) > MOST_MENU_LINES:
        return [*lines[: MOST_MENU_LINES - 1], f"… `moves` lists all {len(frame.legal)}."]
    return lines


def question(frame: Frame) -> str:
    own = _ask_game(frame, "menu")
    return f"Your move. {own[1] if own else hints(frame)[0]}"


def hints(frame: Frame) -> Sequence[str]:
    """How to play, in a few lines. The first is enough to make a move."""
    usual = "Type a move, or its number." if _numbered(frame) else "Type one of the moves."
    return boards.own(frame.game, "HINTS") or (usual,)


def listing(frame: Frame) -> list[str]:
    if not _numbered(frame):
        return _in_columns(frame.legal)
    return _in_columns([f"{number:>2}) {action}" for number, action in enumerate(frame.legal, 1)])


def action_in(text: str, frame: Frame) -> str:
    """Raises `ValueError` for a number that is not on the menu. Other text is for the rules to judge."""
    if action := _ask_game(frame, "action_in", text):
        return str(action)
    if not (text.isdecimal() and _numbered(frame)):
        return text
    if not 1 <= int(text) <= len(frame.legal):
        raise ValueError(f"choose a number from 1 to {len(frame.legal)}")
    return frame.legal[int(text) - 1]


def _numbered(frame: Frame) -> bool:
    """Where a move is itself a number, 1 must never stand for the move 2."""
    return bool(boards.own(frame.game, "SHOW_MENU", True)) and not any(action.isdecimal() for action in frame.legal)


def _ask_game(frame: Frame, function: str, *arguments: str) -> Any:
    """None if its `terminal` module lacks that function, or it fails: the usual menu is always enough."""
    with suppress(Exception):
        return (own := boards.own(frame.game, function)) and own(frame.legal, *arguments)
    return None


def _in_columns(items: Sequence[str]) -> list[str]:
    width = max(map(len, items), default=0) + 2
    across = max(1, shutil.get_terminal_size().columns // width)
    rows = (items[start : start + across] for start in range(0, len(items), across))
    return ["".join(item.ljust(width) for item in row).rstrip() for row in rows]
