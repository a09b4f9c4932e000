"""How many take part, and how many wait. Every reader's summary has it, so it is counted once for each change."""

from typing import NamedTuple

from cachetools import LRUCache, cached

from fairtable_tournament_log import capacity
from fairtable_tournament_log.state import Entrant, Tournament


class Headcount(NamedTuple):
    entrants: int
    free_places: int | None
    pending: int
    positions: dict[int, int]
    """On the waiting list, from 1, by the entrant's number."""


@cached(LRUCache(256), key=lambda tournament: tournament.last.hash)
def headcount(tournament: Tournament) -> Headcount:
    capped, entrants = tournament.settings.max_entrants > 0, tournament.entrants.values()
    return Headcount(
        entrants=sum(_counts(entrant, capped) for entrant in entrants),
        free_places=int(max(0, capacity.free_places(tournament))) if capped else None,
        pending=sum(entrant.out == "pending" for entrant in entrants),
        positions={entrant.number: at for at, entrant in enumerate(capacity.waiting_list(tournament), 1)},
    )


def is_unapproved(entrant: Entrant) -> bool:
    """They are not listed to the public, and have no part in the tournament's chat."""
    return entrant.approval == "needed" and not entrant.start_number


def _counts(entrant: Entrant, capped: bool) -> bool:
    """Under a cap, whoever left before playing has made room for another, and a copied line has taken none yet."""
    if capped:
        return bool(entrant.start_number or not (entrant.out or entrant.unconfirmed))
    return not is_unapproved(entrant)
