"""Boards and commentary in plain text, made from views and effects alone.

Each comes from the game's own `terminal` module if it has that member, or else from its layout or its plain view.
"""

from contextlib import suppress
from typing import Any

from fairtable_cli.boards.layout import layout_lines
from fairtable_cli.boards.plain import plain_lines, plain_sentence
from fairtable_cli.output.printing import printable
from fairtable_rules import Json
from fairtable_rules.game_words import words_of
from fairtable_rules.optional_parts import optional_module
from fairtable_rules.seat_names import SeatNames

__all__ = ["draw", "own", "tell"]


def own(game: str, member: str, default: Any = None) -> Any:
    """A member of the game's `terminal` module. A module that cannot be loaded has none; `draw` says so."""
    try:
        return getattr(optional_module(game, "terminal"), member, default)
    except Exception:
        return default


def draw(game: str, view: Json, names: list[str], you: int | None = None, layout: list[Json] | None = None) -> str:
    players, words = SeatNames(names, you), words_of(game, "en")
    try:
        if board := getattr(optional_module(game, "terminal"), "draw", None):
            return _joined(board(view, players))
        if layout:
            return _joined(layout_lines(layout, players, words))
        failure = []
    except Exception as error:
        # A clock may be running, so the player still gets something to play from.
        failure = [f"The board of {game} cannot be drawn ({type(error).__name__}: {error})."]
    return _joined([*failure, *plain_lines(view, players, words)])


def tell(game: str, effects: list[Json], names: list[str], removal: str | None = None) -> list[str]:
    """Short sentences on what just happened."""
    players = SeatNames(names)
    sentences = (_sentence(game, effect, players, removal) for effect in effects)
    return [printable(sentence) for sentence in sentences if sentence]


def _sentence(game: str, effect: Json, players: SeatNames, removal: str | None) -> str | None:
    match effect:
        case {"type": "resigned", "seat": int(seat)}:
            return f"{players.name(seat)} {'is removed from the game' if removal else 'resigns'}."
        case {"type": "timed_out", "seat": int(seat)}:
            return f"{players.name(seat)} is out of time."
    if told := own(game, "tell"):
        with suppress(Exception):
            return str(told(effect, players) or "")
    return plain_sentence(effect, players, words_of(game, "en"))


def _joined(lines: list[str]) -> str:
    # A line break in a name or a label could forge a line of the platform's.
    return "\n".join(printable(line).rstrip() for line in lines)
