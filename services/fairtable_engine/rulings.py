"""What an arbiter's ruling adds to a match, or why it cannot be done. Pure."""

from typing import Any

from fairtable_domain.rulings import CORRECTION, REPLAY_WITHDRAWN, check_ruling
from fairtable_engine.live_match import LiveMatch
from fairtable_engine.player_commands import NewEvent
from fairtable_proto.v1.common_pb2 import Player, Ruling
from fairtable_record import Event, Match
from fairtable_record.rulings import CARRIED_OVER, CLOSED_BY_ADMIN, DECISIVE
from fairtable_runtime.rpc import ApiError

_EVENT_TYPES = {"pause": "paused", "lapse": "resumed"}
_WITHDRAWN = "withdrawn"
MOST_CORRECTIONS = 100
"""From the pairing row. Every other ruling needs a case or another ruling, and those have their own limits."""


def rule(live: LiveMatch, ruling: Ruling) -> list[NewEvent] | Event:
    match, kind = live.match, ruling.kind
    if earlier := next((event for event in live.events if event.data.get("ruling") == ruling.id), None):
        return earlier
    if kind in _EVENT_TYPES:
        if match.status != ("playing" if kind == "pause" else "paused"):
            raise ApiError("not_now", f"the match is {match.status}", "not_playing")
        return [NewEvent(_EVENT_TYPES[kind], _attribution(ruling))]
    if match.seat_of(ruling.by.id) is not None:
        raise ApiError("forbidden", "nobody rules in their own match")
    if kind == "look":
        return [NewEvent("ruled", _attribution(ruling) | {"kind": kind, "places": None, "seats": list(ruling.seats)})]

    if kind in DECISIVE and match.result and match.result.closed:
        raise ApiError("not_now", "the tournament took this match back; set its board's result instead", "table_closed")
    if kind in DECISIVE and any(event.data.get("ruling") == _WITHDRAWN for event in live.events):
        raise ApiError("not_now", "this replay was withdrawn; rule on the first match", "superseded")
    if ruling.id.startswith(CORRECTION) and _corrections_in(live) >= MOST_CORRECTIONS:
        detail = f"this result has been corrected {MOST_CORRECTIONS} times; now only a ruling in a case can change it"
        raise ApiError("not_now", detail, "too_many_corrections")
    check_ruling(ruling, len(match.seats), match.full, match.result is not None, bool(match.clocks))
    places = list(ruling.places) if kind == "result" else None
    details: dict[str, Any] = {"seats": list(ruling.seats), "ms": ruling.ms} if kind == "add_time" else {}
    details |= {name: value for name in ("branch", "next") if (value := getattr(ruling, name))}
    new_events = [NewEvent("ruled", _attribution(ruling) | {"kind": kind, "places": places} | details)]
    author = {"by": ruling.by.id, "why": "ruling"}
    if kind == "add_time":
        new_events.append(NewEvent("clock_adjusted", author | details))
    if kind in DECISIVE and not match.result:
        new_events.append(NewEvent("ended", {"places": places, "reason": "ruling", "next": ruling.next or None}))
    elif match.status == "paused":
        new_events.append(NewEvent("resumed", author))
    return new_events


def close_as_admin(live: LiveMatch, by: Player, why: str) -> list[NewEvent]:
    if live.match.terms.tournament:
        detail = "this table belongs to a tournament; its directors decide it, or you can close the tournament"
        raise ApiError("not_now", detail, "tournament_table")
    if closing_by_admin(live):
        return []
    if live.match.result:
        raise ApiError("match_over", "this match has ended; only a ruling in a case can change its result")
    if live.match.seat_of(by.id) is not None:
        raise ApiError("forbidden", "you have a seat at this table; leave it, or resign", "own_match")
    outcome = rule(live, Ruling(id=CLOSED_BY_ADMIN, kind="annul", by=by, why=why))
    return [] if isinstance(outcome, Event) else outcome


def closing_by_admin(live: LiveMatch) -> Event | None:
    return next((event for event in live.events if event.data.get("ruling") == CLOSED_BY_ADMIN), None)


def _corrections_in(live: LiveMatch) -> int:
    return sum(event.data.get("ruling", "").startswith(CORRECTION) for event in live.events)


def replay_overturned_by(match: Match, ruling: Ruling) -> str | None:
    """The replay that an earlier ruling ordered, if this one decides the match anew."""
    return match.result.next if match.result and match.result.reason == "ruling" and ruling.kind in DECISIVE else None


def withdraw_replay(live: LiveMatch, by: Player) -> list[NewEvent]:
    outcome = rule(live, Ruling(id=_WITHDRAWN, kind="annul", by=by, why=REPLAY_WITHDRAWN))
    return [] if isinstance(outcome, Event) or live.match.status == "abandoned" else outcome


def carry_time_over(match: Match) -> list[NewEvent]:
    """Time that a ruling gave to a seat between its decisions is added again when its next one opens."""
    owed = {seat: ms for seat, ms in enumerate(match.time_owed) if ms > 0 and seat in match.to_act}
    author = {"by": "host", "why": CARRIED_OVER}
    return [NewEvent("clock_adjusted", author | {"seats": [seat], "ms": ms}) for seat, ms in owed.items()]


def ruling_in(match: Match) -> Ruling | None:
    """The ruling that the last event wrote, if it wrote one."""
    event, data = match.last, match.last.data
    if "ruling" not in data:
        return None
    return Ruling(
        id=data["ruling"],
        case=data["case"] or "",
        kind=data.get("kind") or next(kind for kind, type in _EVENT_TYPES.items() if type == event.type),
        by=Player(id=data["by"], name=data["name"]) if data["name"] else None,
        why=data["why"],
        places=data.get("places"),
        seats=data.get("seats"),
        ms=data.get("ms", 0),
        branch=data.get("branch", ""),
        next=data.get("next", ""),
    )


def _attribution(ruling: Ruling) -> dict[str, Any]:
    by = {"by": ruling.by.id or "host", "name": ruling.by.name or None}
    return by | {"why": ruling.why, "case": ruling.case or None, "ruling": ruling.id}
