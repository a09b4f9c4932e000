"""A director's decisions on who takes part, and how the waiting list moves."""

from fairtable_record import Event
from fairtable_tournament_log import capacity
from fairtable_tournament_log.events.entries import bring_in, check_open, entrant_in
from fairtable_tournament_log.state import HELD_BACK, Entrant, InvalidTransition, Tournament


def approved(tournament: Tournament, event: Event) -> None:
    entrant = entrant_in(tournament, event.data)
    _require(tournament, entrant, entrant.out in ("pending", "declined"), "is not waiting for approval")
    check_open(tournament)
    _approve(tournament, entrant, event)


def declined(tournament: Tournament, event: Event) -> None:
    entrant = entrant_in(tournament, event.data)
    _require(tournament, entrant, entrant.out == "pending", "is not waiting for approval")
    entrant.out = "declined"


def reconsidered(tournament: Tournament, event: Event) -> None:
    """Takes back an approval or a refusal."""
    entrant = entrant_in(tournament, event.data)
    decided = entrant.out == "declined" or (entrant.approval == "given" and entrant.out in (None, "waiting"))
    _require(tournament, entrant, decided and not entrant.start_number, "has no decision that can be taken back")
    entrant.out, entrant.approval, entrant.let_in = "pending", "needed", False


def let_in(tournament: Tournament, event: Event) -> None:
    """Out of turn, and beyond `max_entrants` if need be."""
    entrant = entrant_in(tournament, event.data)
    _require(tournament, entrant, entrant.out in HELD_BACK, "is not waiting for a place")
    if not entrant.start_number:
        check_open(tournament)
    entrant.out, entrant.let_in, entrant.approval = None, True, entrant.approval and "given"
    bring_in(tournament, entrant, event)


def put_back(tournament: Tournament, event: Event) -> None:
    """Takes back `let_in`. They have the turn that they had."""
    entrant = entrant_in(tournament, event.data)
    undoable = entrant.let_in and not entrant.out and not entrant.start_number
    _require(tournament, entrant, undoable, "was not let in out of turn, or has been seeded since")
    entrant.out, entrant.let_in = "waiting", False


def fit_to_settings(tournament: Tournament, event: Event) -> None:
    """After anything that may have freed a place, or changed how many there are."""
    if not tournament.open_to_entry:
        return
    most, before_the_start = tournament.settings.max_entrants, tournament.status == "entry"
    if most and before_the_start:
        by_right = [entrant for entrant in capacity.with_a_place(tournament) if not entrant.let_in]
        for entrant in capacity.in_turn(by_right)[most:]:
            entrant.out = "waiting"
    free = capacity.free_places(tournament)
    for entrant in capacity.waiting_list(tournament):
        if free > 0 and (before_the_start or not most or tournament.readiness(entrant) == "ready"):
            entrant.out, free = None, free - 1
            bring_in(tournament, entrant, event)
    if not tournament.settings.approval:
        for entrant in [entrant for entrant in tournament.entrants.values() if entrant.out == "pending"]:
            _approve(tournament, entrant, event)


def _approve(tournament: Tournament, entrant: Entrant, event: Event) -> None:
    entrant.approval = "given"
    capacity.take_turn(tournament, entrant, event)
    bring_in(tournament, entrant, event)


def _require(tournament: Tournament, entrant: Entrant, holds: bool, otherwise: str) -> None:
    if not holds:
        name = tournament.name_of(entrant)
        raise InvalidTransition("entry_changed", f"{name} {otherwise}", name=name)
