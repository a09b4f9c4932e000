"""Who has a place under `max_entrants`, and who waits. It follows from the log, so no event says who moves up."""

import math

from fairtable_record import Event
from fairtable_tournament_log.state import Entrant, Tournament


def waiting_list(tournament: Tournament) -> list[Entrant]:
    return in_turn([entrant for entrant in tournament.entrants.values() if entrant.out == "waiting"])


def in_turn(entrants: list[Entrant]) -> list[Entrant]:
    return sorted(entrants, key=lambda entrant: entrant.turn)


def with_a_place(tournament: Tournament) -> list[Entrant]:
    """A copied line has none until it is confirmed. From the start on, whoever has not come has none."""
    if tournament.status == "entry":
        return [entrant for entrant in tournament.entrants.values() if not entrant.out and not entrant.unconfirmed]
    seeded = (entrant for entrant in tournament.entrants.values() if entrant.start_number)
    return [entrant for entrant in seeded if not entrant.out or is_expected_back(tournament, entrant)]


def is_expected_back(tournament: Tournament, entrant: Entrant) -> bool:
    """A missed game, or a break in an arena, costs nobody their place."""
    away = entrant.out == "withdrawn" and entrant.start_number is not None and not entrant.locked_out
    return away and (entrant.why == "no_show" or not tournament.traits.in_rounds)


def free_places(tournament: Tournament) -> float:
    most = tournament.settings.max_entrants
    return most - len(with_a_place(tournament)) if most else math.inf


def take_turn(tournament: Tournament, entrant: Entrant, event: Event) -> None:
    """For someone who has no place. They get one, or go to the back of the waiting list."""
    entrant.out = None if free_places(tournament) > 0 else "waiting"
    entrant.turn, entrant.let_in = event.seq, False


def starters(tournament: Tournament) -> list[Entrant]:
    """Who would play if it started now. The places of those who are not ready go to those who wait and are."""
    ready = {number for number, entrant in tournament.entrants.items() if tournament.status_of(entrant) == "ready"}
    present = [entrant.number for entrant in waiting_list(tournament) if tournament.readiness(entrant) == "ready"]
    ready.update(present[: max(0, tournament.settings.max_entrants - len(ready))])
    return [entrant for number, entrant in tournament.entrants.items() if number in ready]
