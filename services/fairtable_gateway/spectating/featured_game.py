"""Which game a broadcast features, and which board an overlay follows."""

from collections.abc import Mapping, Sequence
from typing import Any

Board = dict[str, Any]

MOST_BOARDS = 500
CONTENDERS = 8
HOLD_SECONDS = 5.0
"""Seconds for which a featured game is kept while it is not being played: to see the end, or the players sit."""


def contenders(boards: Sequence[Board]) -> list[str]:
    """The running boards whose players have most points."""
    running = [board for board in boards if board["match"] and board["status"] == "playing"]
    running.sort(key=lambda board: -sum(seat["before"] for seat in board["seats"]) / len(board["seats"]))
    return [board["match"] for board in running[:CONTENDERS]]


class FeaturedGame:
    """A game stays featured to its end, however the standings change meanwhile."""

    def __init__(self) -> None:
        self.match: str | None = None
        self._kept_until = 0.0

    def choose(self, boards: Sequence[Board], statuses: Mapping[str, str], now: float) -> None:
        """`statuses` are those of the matches' newest public frames."""
        listed = [board["match"] for board in boards if board["match"]]
        if self.match and self.match in listed:
            if statuses.get(self.match) == "playing":
                self._kept_until = now + HOLD_SECONDS
            if now < self._kept_until:
                return
        best = contenders(boards)
        under_way = [match for match in best if statuses.get(match) == "playing"]
        kept = [self.match] if self.match in listed else []
        if (chosen := next(iter([*under_way, *best, *kept, *listed]), None)) != self.match:
            self.match, self._kept_until = chosen, now + HOLD_SECONDS


def followed(follow: str, boards: Sequence[Board], featured: str | None, shown: list[Board]) -> list[Board]:
    """The boards for those who ask for `follow`. One who has no game now is left with the last that was `shown`."""
    kind, _, number = follow.partition(":")
    match kind:
        case "":
            return list(boards[:MOST_BOARDS])
        case "featured":
            found = [board for board in boards if featured and board["match"] == featured]
        case "board":
            found = [board for board in boards if board["board"] == int(number)]
        case "entrant":
            found = [board for board in boards if any(seat["number"] == int(number) for seat in board["seats"])]
        case _:
            return []
    before = [board["match"] for board in shown]
    # An arena can have several boards of one number under way.
    found.sort(key=lambda b: (b["status"] == "playing", b["status"] == "playing" and b["match"] in before, b["round"]))
    return found[-1:] or shown
