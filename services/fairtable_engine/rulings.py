"""What an arbiter's ruling adds to a match, or why it cannot be done. Pure."""

from typing import Any

from fairtable_domain.rulings import check_ruling
from fairtable_engine.live_match import LiveMatch
from fairtable_engine.player_commands import NewEvent
from fairtable_proto.v1.common_pb2 import Player, Ruling
from fairtable_record import Event, Match
from fairtable_record.rulings import DECISIVE
from fairtable_runtime.rpc import ApiError

_EVENT_TYPES = {"pause": "paused", "lapse": "resumed"}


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
