"""Which rulings a record may hold, and what must be written straight after one."""

from typing import Any

from fairtable_record.errors import Unsound, quoted, required
from fairtable_record.event import Event
from fairtable_record.match import Match
from fairtable_rules import Decide

DECISIVE = ("result", "annul", "replay")
KINDS = (*DECISIVE, "dismiss", "resume", "add_time", "look")
IDLE = "idle"
"""The `why` of the `ended` of a game that the host annulled because nobody moved."""
CLOSED_BY_ADMIN = "closed_by_admin"
"""The id of the ruling with which an admin closes a table."""
CARRIED_OVER = "carried_over"
"""The `why` of the `clock_adjusted` that gives a seat its `time_owed`."""


def check_ruling(match: Match, data: dict[str, Any], places: tuple[int, ...] | None) -> None:
    kind = required(data, "kind", str)
    if kind not in KINDS:
        raise Unsound(f"a ruling of kind {quoted(kind)} is not known here")
    if match.seat_of(data["by"]) is not None:
        raise Unsound("the ruling is by one of the match's own players")
    if (kind == "result") != (places is not None):
        raise Unsound("a ruling has `places` if it is of kind `result`, and not otherwise")
    if places and any(place != 1 + sum(other < place for other in places) for place in places):
        raise Unsound("`places` must be counted as in 1, 2, 3 or 1, 1, 3")
    if kind == "result" and not match.full:
        raise Unsound("a match that was never played cannot be given a result")
    if kind in ("resume", "add_time") and (match.result or not match.full):
        raise Unsound(f"`{kind}` is a ruling for a match that is being played")
    if kind == "add_time" and not match.clocks:
        raise Unsound("no time can be added in a match with no clock")


def time_owed_after(match: Match, data: dict[str, Any], before: Event) -> tuple[int, ...]:
    """For a `clock_adjusted`. A `per_move` clock starts afresh at each decision, which would wipe out a gift."""
    if not (match.terms.clock and match.terms.clock.per_move):
        return ()
    if data["why"] == CARRIED_OVER:
        change = dict.fromkeys(data["seats"], -data["ms"])
    elif before.type == "ruled" and before.data["kind"] == "add_time":
        deciding = match.awaiting.seats if isinstance(match.awaiting, Decide) else ()
        change = {seat: data["ms"] for seat in data["seats"] if seat not in deciding}
    else:
        return match.time_owed
    return tuple(ms + change.get(seat, 0) for seat, ms in enumerate(match.time_owed or (0,) * len(match.seats)))


def check_event_after_ruling(match: Match, event: Event) -> None:
    """For the event after a `ruled`: what was announced is what is done."""
    ruling, data = match.last.data, event.data
    if ruling["kind"] in DECISIVE and not match.result and (event.type, data.get("reason")) != ("ended", "ruling"):
        raise Unsound("the ruling before decides the match, so `ended` must follow it")
    if ruling["kind"] == "add_time" and "ms" in ruling:
        ordered = "clock_adjusted", ruling["ms"], ruling.get("seats")
        if (event.type, data.get("ms"), data.get("seats")) != ordered:
            raise Unsound("the ruling before adds time, so exactly that time must follow it")
