"""What other services are told of a match, and when they may show it."""

import orjson

from fairtable_domain.frames import frame
from fairtable_domain.slow_games import is_slow
from fairtable_engine.rulings import ruling_in
from fairtable_proto.v1 import common_pb2, facts_pb2
from fairtable_record import Clock, Match
from fairtable_record.players import is_house_bot
from fairtable_record.rulings import DECISIVE


def public_at(match: Match) -> int:
    # Seating gives nothing away, and those who want a seat must see the table as it is.
    held_back = match.full and match.last.type != "seated"
    return match.last.at + (match.terms.spectator_delay if held_back else 0)


def fact(match: Match) -> facts_pb2.Fact:
    event = match.last
    # Filled in place: a message given to another's constructor is copied.
    published = facts_pb2.Fact()
    published.at, published.public_at, advanced = event.at, public_at(match), published.match_advanced
    advanced.match, advanced.seq, advanced.frame = event.match, event.seq, frame(match, None)
    slow = is_slow(match.terms.clock)
    if event.type in ("acted", "shuffled") and not slow:
        published.for_spectators_only = not any(seat and is_house_bot(seat.player) for seat in match.seats)
        return published
    if slow and not match.result:
        advanced.slow_turn.CopyFrom(_slow_turn(match))
    if ruling := ruling_in(match):
        advanced.ruling.CopyFrom(ruling)
        advanced.hash, advanced.tournament = event.hash, match.terms.tournament or ""
    if event.type in ("created", "seated", "reassigned", "ended") or (
        ruling and ruling.kind in DECISIVE and match.result
    ):
        advanced.table.CopyFrom(listing(match))
        advanced.hash, advanced.reassigned = event.hash, event.type == "reassigned"
        # One that is taken back after its end is in the lists already, where it must now stand as annulled.
        advanced.table.closed &= event.type == "ended"
    return published


def _slow_turn(match: Match) -> facts_pb2.SlowTurn:
    if match.full:
        deadlines = {seat: match.last.at + match.clocks[seat] for seat in match.to_act}
    else:
        deadlines = {seat: match.seating_deadline for seat, taken in enumerate(match.seats) if not taken}
    return facts_pb2.SlowTurn(step=match.step, deadlines=deadlines)


def listing(match: Match) -> facts_pb2.Table:
    terms, result = match.terms, match.result
    clock, creator = terms.clock or Clock(), match.created.data.get("creator")
    if creator and creator["player"] != terms.creator:
        seated = (seat.name for seat in match.seats if seat and seat.player == terms.creator)
        creator = {"player": terms.creator, "name": next(seated, creator["name"])}
    return facts_pb2.Table(
        match=match.id,
        terms=common_pb2.TableTerms(
            game=terms.game,
            seats=terms.seats,
            options=orjson.dumps(terms.options),
            clock=common_pb2.Clock(initial_ms=clock.initial, increment_ms=clock.increment, per_move_ms=clock.per_move),
            spectator_delay_ms=terms.spectator_delay,
            private=terms.private,
            reserved=[player or "" for player in terms.reserved],
            seating_ms=terms.seating,
            look=terms.look or "",
            rated=terms.rated,
            tournament=terms.tournament or "",
            round=terms.round or 0,
        ),
        status=match.status,
        players=[common_pb2.Player(id=s.player, name=s.name) if s else common_pb2.Player() for s in match.seats],
        places=result.places if result else None,
        reason=result.reason if result else "",
        removal=match.removal or "",
        next=result.next or "" if result else "",
        unplayed=result.unplayed or "" if result else "",
        closed=bool(result and result.closed),
        created_at=match.created.at,
        listed_from=match.created.data.get("listed_from", 0),
        creator=common_pb2.Player(id=creator["player"], name=creator["name"]) if creator else None,
    )
