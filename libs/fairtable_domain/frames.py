"""A match as one viewer may see it. Every frame is built here, field by field."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

import orjson

from fairtable_domain.layouts import with_layout
from fairtable_domain.match_settings import in_seconds
from fairtable_record import Event, Match
from fairtable_record.canonical import LARGEST_NUMBER
from fairtable_record.players import is_bot
from fairtable_record.referee import closure_in
from fairtable_rules import ALL


def frame(match: Match, seat: int | None) -> bytes:
    """The match for one seat, or for the public."""
    rules = match.terms.rules
    if seat is not None and not match.seats[seat] and not (match.result and match.result.closed):
        seat = None
    own: dict[str, Any] = {
        "you": seat,
        "legal": rules.legal(match.state, seat) if seat is not None and seat in match.to_act else (),
        "view": rules.view(match.state, seat),
    }
    if seat is not None:
        own["signers"] = match.signers[seat]
    return b"%b,%b" % (_common_part(match), with_layout(own, rules, len(match.seats))[1:])


def open_frame(match: Match) -> bytes:
    """With every hand shown: only for someone who has the record."""
    own = {"you": None, "legal": (), "view": match.terms.rules.view(match.state, ALL)}
    return b"%b,%b" % (_common_part(match), with_layout(own, match.terms.rules, len(match.seats))[1:])


# `lru_cache` cannot key on a part of its argument, so it keeps a list for each key, into which the bytes are put.
# It needs no lock, which would slow every move: the feed's threads can at worst both put in the same bytes.
@lru_cache(1000)
def _kept_for_event(hash: str) -> list[bytes]:
    return []


@lru_cache(8000)
def _kept_for_match(created_hash: str) -> list[tuple[object, bytes]]:
    return []


def _common_part(match: Match) -> bytes:
    """What everyone is sent. An event's frames are built close together, so this is encoded once."""
    if not (common := _kept_for_event(match.last.hash)):
        fixed = _kept_for_match(match.created.hash)
        seats, fields = fixed[0] if fixed else (None, b"")
        if seats is not match.seats:
            fixed[:] = [(match.seats, fields := _fixed_fields(match))]
        common.append(orjson.dumps(_changing_fields(match))[:-1] + fields)
    return common[0]


def _fixed_fields(match: Match) -> bytes:
    """What changes only with `match.seats`, which is a new tuple whenever a seat is taken or reassigned."""
    settings, seats = match.terms, match.seats
    fields = {
        "game": settings.game,
        "rules": settings.rules.id,
        "options": settings.options,
        "clock": settings.clock and {name: in_seconds(ms) for name, ms in settings.clock.written().items()},
        "commitment": settings.commitment,
        "private": settings.private,
        "rated": settings.rated,
        "tournament": settings.tournament,
        "round": settings.round,
        "spectator_delay": in_seconds(settings.spectator_delay),
        "reserved": settings.reserved or None,
        "creator": settings.creator,
        "players": [taken and {"id": taken.player, "name": taken.name} for taken in seats],
        "bots": [bool(taken and is_bot(taken.player)) for taken in seats],
        "look": settings.look,
        "looks": [taken and taken.look for taken in seats],
    }
    return b"," + orjson.dumps(fields)[1:-1]


def _changing_fields(match: Match) -> dict[str, Any]:
    event, result = match.last, match.result
    fields = {
        "type": "frame",
        "id": event.match,
        "seq": event.seq,
        "hash": event.hash,
        "at": event.at,
        "cause": event.type,
        "status": (status := match.status),
        "seating_deadline": min(match.seating_deadline, LARGEST_NUMBER) if status == "seating" else None,
        "step": match.step,
        "to_act": match.to_act,
        "effects": match.effects,
        "clocks": [min(left, LARGEST_NUMBER) if left > 0 else 0 for left in match.clocks] or None,
        "places": result and result.places,
        "reason": result and result.reason,
        "next": result and result.next,
        "ruling": _ruling(event) if event.type == "ruled" and not closure_in(event.data) else None,
        "complete": match.complete,
    }
    if result and result.closed:
        fields["closed"] = asdict(result.closed)
    if result and result.unplayed:
        fields["unplayed"] = result.unplayed
    if match.removal:
        fields["removal"] = match.removal
    return fields


def _ruling(event: Event) -> dict[str, Any]:
    data, name = event.data, event.data.get("name")
    seats, ms = data.get("seats"), data.get("ms")
    return {
        "kind": data["kind"],
        "by": name if isinstance(name, str) else data["by"],
        "arbiter": {"id": data["by"], "name": name} if isinstance(name, str) else None,
        "why": data["why"],
        "seats": [seat for seat in seats if type(seat) is int] if isinstance(seats, list) else None,
        "places": data.get("places"),
        "seconds": in_seconds(ms) if type(ms) is int else None,
    }
