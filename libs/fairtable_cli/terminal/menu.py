"""A decision's legal actions as a menu, and the short ways of picking one."""

import shutil
from collections.abc import Sequence
from string import ascii_lowercase

from fairtable_cli import boards
from fairtable_client import Frame

MAX_MENU = 6
"""Every order of four cards would push the board off the screen, so those are spelt with a letter a card."""


def menu(frame: Frame) -> list[str]:
    if not boards.offers_list(frame.game):
        return []
    if cards := _lettered(frame):
        return _in_columns([f"{letter}) {card}" for letter, card in cards.items()])
    return listing(frame)


def question(frame: Frame) -> str:
    if cards := _lettered(frame):
        return f"Your move. Type an order such as {''.join(cards)}; `moves` numbers every order."
    return f"Your move. {boards.hints(frame.game)[0]}"


def listing(frame: Frame) -> list[str]:
    if not boards.offers_list(frame.game):
        return _in_columns(frame.legal)
    return _in_columns([f"{number:>2}) {action}" for number, action in enumerate(frame.legal, 1)])


def action_in(text: str, frame: Frame) -> str:
    """Raises `ValueError` for a number that is not on the menu. Other text is for the rules to judge."""
    cards, letters = _lettered(frame), text.lower().replace(" ", "")
    if letters and set(letters) <= cards.keys():
        return " ".join(["run", *(cards[letter] for letter in letters)])
    if not (text.isdecimal() and boards.offers_list(frame.game)):
        return text
    if not 1 <= int(text) <= len(frame.legal):
        raise ValueError(f"choose a number from 1 to {len(frame.legal)}")
    return frame.legal[int(text) - 1]


def _lettered(frame: Frame) -> dict[str, str]:
    if len(frame.legal) <= MAX_MENU or not frame.legal[0].startswith("run "):
        return {}
    return dict(zip(ascii_lowercase, frame.legal[0].split()[1:], strict=False))


def _in_columns(items: Sequence[str]) -> list[str]:
    width = max(map(len, items), default=0) + 2
    across = max(1, shutil.get_terminal_size().columns // width)
    rows = (items[start : start + across] for start in range(0, len(items), across))
    return ["".join(item.ljust(width) for item in row).rstrip() for row in rows]
