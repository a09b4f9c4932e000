"""A match's reducer: which event may follow which. Engine and verifier both use it, so they cannot disagree."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fairtable_record.errors import Unknown, Unsound, hex_bytes, list_of, optional, quoted, required
from fairtable_record.event import NO_HASH, Event
from fairtable_record.event_hashes import EventHashes
from fairtable_record.keys import successions_with
from fairtable_record.match import Closure, Match, Result, Seat
from fairtable_record.missing_games import missing_game
from fairtable_record.player_signatures import check_signature
from fairtable_record.rulings import (
    CLOSED_BY_ADMIN,
    DECISIVE,
    IDLE,
    check_event_after_ruling,
    check_ruling,
    time_owed_after,
)
from fairtable_record.settings import MatchSettings, look_in
from fairtable_record.shuffle import commitment_to
from fairtable_record.signer_runs import SignerRun, is_players_own, runs_with
from fairtable_rules import TIMED_OUT, Decide, Over, Played, RulesError, Shuffle

LONGEST_NONCE = 64
RUNS_KEPT = 16
"""They are in each of a player's frames, so a key that changes at every move must not make those grow."""

Data = dict[str, Any]


def advance(match: Match | None, event: Event, tried: Played[Any] | None = None, *, trusted: bool = False) -> Match:
    """The match after the event. Raises `Unsound` if the event cannot come next.

    Whoever has just put a player's action through the rules themselves can pass the outcome as `tried`.
    The player's signature on a `trusted` event has been checked already, and is not checked again.
    """
    try:
        if match is None:
            return _opened(event)
        check_link(match.last, event)
        if event.type not in _HANDLERS:
            why = f"an event of type {quoted(event.type)} is not known here"
            raise Unsound(why) if event.type == "created" else Unknown(why, "event", quoted(event.type))
        if match.result and event.type not in ("revealed", "ruled", "restored", "rekeyed"):
            raise Unsound(f"`{event.type}` cannot follow the end of the match")
        if match.last.type == "ruled":
            check_event_after_ruling(match, event)
        if not trusted:
            check_signature(event.match, event.type, event.data, match.hashes)
        after = match._replace(
            last=event,
            clocks=match.clocks_at(event.at),
            effects=[],
            hashes=match.hashes.and_then(event.hash),
            signers=_signers_after(match, event) if is_players_own(event) else match.signers,
        )
        if event.type == "acted":
            return _acted(after, event.data, match.last, tried)
        return _HANDLERS[event.type](after, event.data, match.last)
    except RulesError as error:
        if error.reason == "unknown_game":
            raise missing_game(event.data["rules"], event.data) from None
        raise Unsound(f"the rules refuse it: {error}") from None


def _opened(event: Event) -> Match:
    if (event.seq, event.type, event.prev) != (1, "created", NO_HASH):
        raise Unsound("a record must begin with `created`, at seq 1 and with a `prev` of zeros")
    settings = MatchSettings.read(event.data)
    state = settings.rules.start(settings.seats, settings.options)
    return Match(
        terms=settings,
        created=event,
        last=event,
        seats=(None,) * settings.seats,
        seating_deadline=event.at + settings.seating,
        state=state,
        awaiting=settings.rules.awaiting(state),
        clocks=(settings.clock.at_start,) * settings.seats if settings.clock else (),
        effects=[],
        hashes=EventHashes().and_then(event.hash),
        signers=((),) * settings.seats,
    )


def _signers_after(match: Match, event: Event) -> tuple[tuple[SignerRun, ...], ...]:
    signers, seat = list(match.signers), _seat(match, event.data)
    runs = signers[seat]
    signers[seat] = (runs[:-1] + runs_with(runs[-1] if runs else None, event))[-RUNS_KEPT:]
    return tuple(signers)


def check_link(before: Event, event: Event) -> None:
    if event.match != before.match:
        raise Unsound(f"the line belongs to another match, {quoted(event.match)}")
    if event.seq != before.seq + 1:
        raise Unsound(f"seq {event.seq} follows seq {before.seq}: a line is missing, repeated or moved")
    if event.prev != before.hash:
        raise Unsound("`prev` is not the hash of the line before: the chain is broken")
    if event.at < before.at:
        raise Unsound("its time is before that of the line before")


def _seated(match: Match, data: Data, _before: Event) -> Match:
    number = _seat(match, data)
    seat = Seat(required(data, "player", str), required(data, "name", str), required(data, "nonce", str), look_in(data))
    if match.seats[number] or match.seat_of(seat.player) is not None:
        raise Unsound(f"seat {number} is taken, or its player is already seated")
    if match.terms.reserved and match.terms.reserved[number] not in (None, seat.player):
        raise Unsound(f"seat {number} is held for someone else")
    if match.terms.seating and match.last.at >= match.seating_deadline:
        raise Unsound(f"seat {number} was taken after seating had closed")
    if len(seat.nonce) > LONGEST_NONCE:
        raise Unsound(f"the nonce is longer than {LONGEST_NONCE} characters")
    if optional(data, "commitment", str) != match.terms.commitment:
        raise Unsound("the player was shown another commitment than the one in `created`")
    return match._replace(seats=(*match.seats[:number], seat, *match.seats[number + 1 :]))


def _reassigned(match: Match, data: Data, _before: Event) -> Match:
    """A tournament's entry has passed to another player, or a guest has signed in, and the seat follows."""
    number, player, name = _seat(match, data), required(data, "player", str), required(data, "name", str)
    _check_who_and_why(data)
    if not match.terms.tournament and data["why"] != "signed_in":
        raise Unsound("only a seat that a tournament holds can be reassigned, unless its guest has signed in")
    if (former := match.holders[number]) is None or player in match.holders:
        raise Unsound("only a seat that is held or taken can be reassigned, and only to someone who has none")
    reserved, seats = [player if held == former else held for held in match.terms.reserved], list(match.seats)
    creator = player if match.terms.creator == former else match.terms.creator
    if taken := seats[number]:
        seats[number] = replace(taken, player=player, name=name)
    # A game that changes hands was played by neither account alone.
    terms = replace(match.terms, reserved=tuple(reserved), creator=creator, rated=match.terms.rated and not match.full)
    return match._replace(terms=terms, seats=tuple(seats))


def _shuffled(match: Match, data: Data, _before: Event) -> Match:
    cards = list_of(data, "cards", str)
    if not match.full or not isinstance(match.awaiting, Shuffle):
        raise Unsound("no shuffle is due")
    if tuple(sorted(cards)) != match.awaiting.cards:
        raise Unsound("these are not the cards that were to be shuffled")
    state = match.terms.rules.deal(match.state, cards)
    return _moved(match._replace(shuffles=match.shuffles + 1), Played(state, "", []))


def _acted(match: Match, data: Data, _before: Event, tried: Played[Any] | None = None) -> Match:
    seat, action, by = _seat_to_act(match, data), required(data, "action", str), required(data, "by", str)
    rules, clock = match.terms.rules, match.terms.clock
    if required(data, "step", int) != match.step:
        raise Unsound(f"it answers step {data['step']}, but the match is at step {match.step}")
    if by == "clock":
        played = _time_out(match, seat)
        if played.action == TIMED_OUT:
            raise Unsound(f"seat {seat} was out of the game on time, so the clock could not play for it")
    elif by == "player":
        if clock and match.clocks[seat] <= 0:
            raise Unsound(f"seat {seat} acted {-match.clocks[seat]} ms after its time had run out")
        _check_no_flag(match)
        played = tried or rules.play(match.state, seat, optional(data, "sent", str) or action)
        if clock and clock.increment:
            match = _with_time(match, (seat,), clock.increment)
    else:
        raise Unsound("`by` must be player or clock")
    if played.action != action:
        raise Unsound(f"the action is written {quoted(action)}, but the rules give {quoted(played.action)}")
    return _moved(match, played)


def _timed_out(match: Match, data: Data, _before: Event) -> Match:
    played = _time_out(match, _seat_to_act(match, data))
    if played.action != TIMED_OUT:
        raise Unsound("the rules play for a seat that runs out of time here; they do not put it out")
    return _moved(match, played)


def _resigned(match: Match, data: Data, _before: Event) -> Match:
    if not match.full:
        raise Unsound("nobody can resign before the match has started")
    _check_no_flag(match)
    why = data.get("why")
    match = match._replace(removal=why if isinstance(why, str) and data.get("by", "player") != "player" else None)
    return _moved(match, match.terms.rules.resign(match.state, _seat(match, data)))


def _paused_or_resumed(match: Match, data: Data, _before: Event) -> Match:
    _check_who_and_why(data)
    pause = match.last.type == "paused"
    if match.status != ("playing" if pause else "paused"):
        raise Unsound(f"a match that is {match.status} cannot be {match.last.type}")
    _check_no_flag(match)
    return match._replace(paused=pause)


def _clock_adjusted(match: Match, data: Data, before: Event) -> Match:
    _check_who_and_why(data)
    ms, seats = required(data, "ms", int), list_of(data, "seats", int)
    if ms <= 0 or not set(seats) <= set(range(len(match.clocks))):
        raise Unsound("time can only be added, and only to seats that have a clock")
    if data["why"] == "outage":
        start, end = required(data, "from", int), required(data, "to", int)
        if not before.at <= start < end <= match.last.at:
            raise Unsound("the outage does not lie between this event and the one before")
        if (ms, seats) != (end - start, match.to_act):
            raise Unsound("an outage gives back exactly its length, to the clocks that were running")
    if not match.full:
        return match._replace(seating_deadline=match.seating_deadline + ms)
    return _with_time(match, seats, ms)._replace(time_owed=time_owed_after(match, data, before))


def _ended(match: Match, data: Data, before: Event) -> Match:
    reason, places = required(data, "reason", str), _places(match, data)
    due: tuple[tuple[int, ...] | None, str]
    if reason == "ruling" and before.type == "ruled" and before.data["kind"] in DECISIVE:
        due = _places(match, before.data), reason
    elif not match.full:
        forfeit = match.forfeit_places() if match.last.at >= match.seating_deadline else None
        due = (forfeit, "forfeit") if forfeit else (None, "abandoned")
    elif isinstance(match.awaiting, Over):
        due = match.awaiting.places, match.awaiting.reason
    else:
        raise Unsound("the match is said to have ended, but by the rules it goes on")
    if (places, reason) != due:
        said = f"{places} by {quoted(reason)}"
        raise Unsound(f"the result is written as {said}, but the match gives {due[0]} by {due[1]!r}")
    closed = closure_in(data) if match.terms.tournament and places is None else None
    if reason == "ruling" and data.get("why") == IDLE and before.data["by"] == "host":
        match = match._replace(removal=IDLE)
    elif reason == "ruling" and before.data.get("ruling") == CLOSED_BY_ADMIN:
        match = match._replace(removal=CLOSED_BY_ADMIN)
    unplayed = why if reason == "abandoned" and isinstance(why := data.get("why"), str) else None
    return match._replace(result=Result(places, reason, optional(data, "next", str), closed, unplayed))


def closure_in(data: Data) -> Closure | None:
    """A `closed` of another shape is passed over, as any unknown field is."""
    match data.get("closed"):
        case {"reason": str(reason), "why": str(why)}:
            return Closure(reason, why)
    return None


def _revealed(match: Match, data: Data, _before: Event) -> Match:
    if not match.result or match.complete:
        raise Unsound("a secret is revealed once, after the end of a game of chance")
    if commitment_to(bytes.fromhex(hex_bytes(data, "secret", 32))) != match.terms.commitment:
        raise Unsound("this is not the secret that the dealer committed to")
    return match._replace(revealed=True)


def _ruled(match: Match, data: Data, _before: Event) -> Match:
    _check_who_and_why(data)
    check_ruling(match, data, places := _places(match, data))
    if match.result and data["kind"] in DECISIVE:
        closed = closure_in(data) if match.terms.tournament and places is None else None
        removal = None if match.removal in (IDLE, CLOSED_BY_ADMIN) else match.removal
        return match._replace(result=Result(places, "ruling", optional(data, "next", str), closed), removal=removal)
    return match


def _restored(match: Match, data: Data, _before: Event) -> Match:
    _check_who_and_why(data)
    return match


def _rekeyed(match: Match, data: Data, _before: Event) -> Match:
    return match._replace(successions=successions_with(match.successions, data))


def _moved(match: Match, played: Played[Any]) -> Match:
    awaiting, clock = match.terms.rules.awaiting(played.state), match.terms.clock
    step, clocks = match.step, match.clocks
    if isinstance(awaiting, Decide):
        if clock and clock.per_move and (awaiting.step != step or not isinstance(match.awaiting, Decide)):
            clocks = (clock.per_move,) * len(clocks)
        step = awaiting.step
    return match._replace(state=played.state, awaiting=awaiting, step=step, clocks=clocks, effects=played.effects)


def _time_out(match: Match, seat: int) -> Played[Any]:
    if not match.clocks:
        raise Unsound("nobody can run out of time in a match with no clock")
    if match.clocks[seat] > 0:
        raise Unsound(f"seat {seat} still had {match.clocks[seat]} ms")
    # The order of retiring decides places, so it is not the host's to choose.
    if (first := min(match.to_act, key=lambda running: (match.clocks[running], running))) != seat:
        raise Unsound(f"seat {first} ran out of time before seat {seat}")
    return match.terms.rules.time_out(match.state, seat)


def _check_no_flag(match: Match) -> None:
    for seat in match.to_act if match.clocks else ():
        if match.clocks[seat] <= 0:
            raise Unsound(f"seat {seat} had run out of time, and that must be written first")


def _with_time(match: Match, seats: tuple[int, ...], ms: int) -> Match:
    return match._replace(clocks=tuple([left + ms * (n in seats) for n, left in enumerate(match.clocks)]))


def _seat(match: Match, data: Data) -> int:
    seat = required(data, "seat", int)
    if not 0 <= seat < len(match.seats):
        raise Unsound(f"there is no seat {seat}")
    return seat


def _seat_to_act(match: Match, data: Data) -> int:
    seat = _seat(match, data)
    if seat not in match.to_act:
        raise Unsound(f"it is not seat {seat}'s turn")
    return seat


def _places(match: Match, data: Data) -> tuple[int, ...] | None:
    if data.get("places") is None:
        return None
    places, seats = list_of(data, "places", int), len(match.seats)
    if len(places) != seats or not all(1 <= place <= seats for place in places):
        raise Unsound("`places` must hold a place for each seat")
    return places


def _check_who_and_why(data: Data) -> None:
    required(data, "by", str)
    required(data, "why", str)


_HANDLERS: dict[str, Callable[[Match, Data, Event], Match]] = {
    "seated": _seated,
    "reassigned": _reassigned,
    "shuffled": _shuffled,
    "acted": _acted,
    "timed_out": _timed_out,
    "resigned": _resigned,
    "paused": _paused_or_resumed,
    "resumed": _paused_or_resumed,
    "clock_adjusted": _clock_adjusted,
    "ended": _ended,
    "revealed": _revealed,
    "ruled": _ruled,
    "restored": _restored,
    "rekeyed": _rekeyed,
}
