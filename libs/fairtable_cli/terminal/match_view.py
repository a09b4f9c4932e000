"""A live match on the screen: the board, the clocks and what has just happened."""

import time
from collections.abc import Sequence

from fairtable_cli import boards
from fairtable_cli.output.format import clocks_line, duration, outcome, ruling_outcome, seat_names, time_control
from fairtable_cli.output.record_report import taken_back
from fairtable_cli.terminal.screen import Screen
from fairtable_client import Frame, Table

MAX_MESSAGES = 10
_CAUSES = {
    "clock_adjusted": "Time is added to the clocks.",
    "paused": "The match is paused.",
    "resumed": "The match goes on.",
    "reassigned": "A player has signed in, or moved to another device.",
}


def names_at(table: Table) -> list[str]:
    return seat_names([player.name if player else None for player in table.players])


def settings_of(table: Table) -> str:
    clock = table.clock or {}
    initial, increment, per_move = clock.get("initial") or 0, clock.get("increment") or 0, clock.get("per_move") or 0
    return f"{table.game} · {time_control(initial, increment, per_move)}"


def result_of(frame: Frame) -> str:
    if closed := frame.closed:
        return taken_back(closed["reason"], closed["why"])
    return f"Result: {outcome(frame.places, frame.reason, names_at(frame), frame.removal)}"


def ruling_of(frame: Frame) -> str | None:
    if not (ruling := frame.ruling):
        return None
    names = names_at(frame)
    what = ruling_outcome(ruling["kind"], ruling.get("places") or frame.places, names)
    if seconds := ruling.get("seconds"):
        what += f": {duration(seconds)} for {', '.join(names[seat] for seat in ruling['seats'] or ())}"
    return f"Ruling by {ruling['by']} ({what}): {ruling['why']}"


class MatchView:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.frame: Frame | None = None
        self.clock_played_for: int | None = None
        self._since = 0.0
        self._messages: list[str] = []
        self._messages_step = -1

    def show(self, frame: Frame, below: Sequence[str] = (), notices: Sequence[str] = ()) -> None:
        before, self.frame, self._since = self.frame, frame, time.monotonic()
        self.clock_played_for = _played_by_clock(before, frame) if before else None
        messages = self._messages_in(frame)
        if self._screen.live:
            if messages and frame.step != self._messages_step:
                self._messages, self._messages_step = [], frame.step
            # The deal that opens a round must not sweep away the runs that closed the one before.
            if frame.cause == "shuffled":
                self._messages_step = frame.step
            self._messages = [*self._messages, *messages][-MAX_MESSAGES:]
            self._screen.draw([*self._picture(frame), "", *self._messages, *notices, *below])
        elif not before or frame.cause == "shuffled" or _redraw_key(before) != _redraw_key(frame):
            clocks = [clocks] if (clocks := self.clocks()) else []
            self._screen.draw([*self._picture(frame), *clocks, *messages, *notices, *below])
        else:
            self._screen.tell(*messages, *notices)

    def clocks(self) -> str:
        if not (frame := self.frame) or not frame.clocks or frame.status not in ("playing", "paused"):
            return ""
        spent = (time.monotonic() - self._since) * 1000
        left = [ms - spent * (seat in frame.to_act) for seat, ms in enumerate(frame.clocks)]
        return clocks_line(left, [name[:12] for name in names_at(frame)])

    def _picture(self, frame: Frame) -> list[str]:
        heading = f"{settings_of(frame)} · {frame.id}"
        if all(frame.players):
            board = boards.draw(frame.game, frame.view, names_at(frame), frame.you, frame.layout)
            return [heading, *board.split("\n")]
        seats = (
            f"  seat {seat}: {player.name if player else '(empty)'}{' (you)' if seat == frame.you else ''}"
            for seat, player in enumerate(frame.players)
        )
        return [heading, *seats]

    def _messages_in(self, frame: Frame) -> list[str]:
        names = names_at(frame)
        drawn = boards.own(frame.game, "DRAWN_EFFECTS", ()) if self._screen.live else ()
        effects = [effect for effect in frame.effects if effect.get("type") not in drawn]
        messages = boards.tell(frame.game, effects, names, frame.removal)
        if self.clock_played_for is not None:
            messages.insert(0, f"Time is up: the clock plays for {names[self.clock_played_for]}.")
        if ruling := ruling_of(frame):
            messages.append(ruling)
        return [*messages, _CAUSES[frame.cause]] if frame.cause in _CAUSES else messages


def _redraw_key(frame: Frame) -> tuple[object, ...]:
    """A transcript draws the board again only when this changes."""
    return frame.step, frame.status, frame.players


def _played_by_clock(before: Frame, frame: Frame) -> int | None:
    seat: int | None = frame.effects[0].get("seat") if frame.cause == "acted" and frame.effects else None
    if seat is not None and seat in before.to_act and before.clocks and before.clocks[seat] <= frame.at - before.at:
        return seat
    return None
