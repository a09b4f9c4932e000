"""Boards and commentary in plain text, made from views and effects alone."""

import json

from fairtable_cli.boards import boop, bugrace
from fairtable_cli.boards.seat_names import SeatNames
from fairtable_rules import Json

__all__ = ["draw", "hints", "offers_list", "tell"]

_BOARDS = {"boop": boop.draw, "bugrace": bugrace.draw}
_HINTS = {"boop": boop.HINTS, "bugrace": bugrace.HINTS}


def draw(game: str, view: Json, names: list[str], you: int | None = None) -> str:
    """`game` may carry a version. A game with no board of its own is shown as JSON."""
    board = _BOARDS.get(game.partition("/")[0])
    if board is None or not view:
        return json.dumps(view, indent=2)
    return "\n".join(line.rstrip() for line in board(view, SeatNames(names, you)))


def hints(game: str) -> tuple[str, ...]:
    """How to play, in a few lines. The first is enough to make a move."""
    return _HINTS.get(game, ("Type the number of your choice.",))


def offers_list(game: str) -> bool:
    """A square is easier to name than to find among seventy numbered moves."""
    return game != "boop"


def tell(effects: list[Json], names: list[str], removal: str | None = None) -> list[str]:
    """Short sentences on what just happened. Effects too small or unknown are passed over."""
    players = SeatNames(names)
    sentences = (
        _tell_leaving(effect, players, removal) or boop.tell(effect, players) or bugrace.tell(effect, players)
        for effect in effects
    )
    return [sentence for sentence in sentences if sentence]


def _tell_leaving(effect: Json, players: SeatNames, removal: str | None) -> str | None:
    match effect:
        case {"type": "resigned", "seat": seat}:
            return f"{players.name(seat)} {'is removed from the game' if removal else 'resigns'}."
        case {"type": "timed_out", "seat": seat}:
            return f"{players.name(seat)} is out of time."
    return None
