"""What is due when. The host goes by this, and a verifier holds it to it."""

from collections.abc import Iterable, Sequence
from typing import Any

from fairtable_pairing.formats import format_of
from fairtable_pairing.history import active
from fairtable_pairing.scores import totals
from fairtable_pairing.scoresheet import PairingRequest
from fairtable_tournament_log.state import Entrant, PauseReason, Tournament

ARENA_PATIENCE = 10_000
"""After waiting this long, a player would rather have a rematch or a small table than none."""


def seeding(tournament: Tournament) -> list[int]:
    """Those who are ready: as a director seeded them, then by rating, then in the order of entry."""
    ready = [entrant for entrant in tournament.entrants.values() if tournament.status_of(entrant) == "ready"]
    return by_hand_first(tournament.hand_seeding, by_rating(ready))


def by_rating(entrants: Iterable[Entrant]) -> list[int]:
    """The unrated come last."""
    return [entrant.number for entrant in sorted(entrants, key=lambda e: 1 if e.rating is None else -e.rating)]


def by_hand_first(order: Sequence[int], field: Sequence[int]) -> list[int]:
    place = {number: index for index, number in enumerate(order)}
    return sorted(field, key=lambda number: place.get(number, len(place)))


def ends_at(tournament: Tournament) -> int | None:
    """Of an arena. A pause puts it off."""
    if tournament.traits.length != "duration" or not tournament.started_at or tournament.paused_at:
        return None
    return tournament.started_at + tournament.settings.duration + tournament.paused_for


def next_round_at(tournament: Tournament) -> int | None:
    settings = tournament.settings
    if tournament.paused_at or tournament.busy or tournament.cut_short:
        return None
    if tournament.status == "entry":
        return settings.starts_at or None
    if tournament.status != "running" or not settings.traits.in_rounds or settings.pacing == "manual":
        return None
    return tournament.idle_since + (settings.rest if tournament.rounds else 0)


def planned_rounds(tournament: Tournament) -> int | None:
    """A schedule's length depends on the field, so it is not known before the start."""
    known = tournament.started_at or tournament.traits.length == "rounds"
    return format_of(tournament.sheet).planned_rounds(tournament.sheet) if known else None


def time_is_up(tournament: Tournament, at: int) -> bool:
    """Whether no further round may be paired, whoever is left."""
    settings, end = tournament.settings, ends_at(tournament)
    all_played = settings.traits.length == "rounds" and len(tournament.rounds) >= settings.rounds
    return tournament.cut_short or all_played or (end is not None and at >= end)


def reason_to_hold(tournament: Tournament, at: int) -> PauseReason | None:
    """Why it must wait for a director, when it would otherwise start or end by accident."""
    if tournament.status == "entry":
        missed = 0 < tournament.settings.starts_at <= at and len(seeding(tournament)) < 2
        return "missed_start" if missed else None
    if tournament.status != "running" or tournament.busy or time_is_up(tournament, at):
        return None
    sheet, planned = tournament.sheet, planned_rounds(tournament)
    rounds_left = planned is not None and sheet.rounds < planned
    first = tournament.rounds[0] if sheet.rounds == 1 and (rounds_left or tournament.traits.bracket) else None
    if first and first.tables and not first.held and not any(any(game.places or ()) for game in sheet.games):
        return "nobody_came"
    return "too_few" if rounds_left and len(active(sheet)) < 2 else None


def free(tournament: Tournament) -> list[int]:
    entrants = tournament.entrants
    return [number for number in tournament.seeding if not entrants[number].out and not entrants[number].table]


def pairing_request_at(tournament: Tournament, at: int, seed: int) -> PairingRequest:
    waiting = [tournament.entrants[number] for number in free(tournament)]
    if tournament.traits.in_rounds:
        byes, number = tournament.traits.byes, len(tournament.rounds) + 1
        return PairingRequest(seed, frozenset(entrant.number for entrant in waiting if byes and number in entrant.byes))
    return PairingRequest(
        seed,
        resting=frozenset(entrant.number for entrant in waiting if at < entrant.free_at),
        overdue=frozenset(entrant.number for entrant in waiting if at >= entrant.free_at + ARENA_PATIENCE),
    )


def inputs(tournament: Tournament, request: PairingRequest) -> dict[str, Any]:
    """For a pairing's log event. The games so far are inputs too, and stand in the log before it."""
    scores, waiting = totals(tournament.sheet), free(tournament)
    return {
        "entrants": waiting,
        "scores": [scores[number] for number in waiting],
        "resting": sorted(request.resting),
        "overdue": sorted(request.overdue),
    }
