"""The cursors of the open tournaments in a list, chosen so that nobody's many can push out another's one."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.listing.index import cursor_of, is_ahead
from fairtable_tournaments.staff_invitations import is_invited

FIRST_PER_ORGANISER = 2
FEW_ENTRANTS = 4


def for_public(tournaments: Sequence[Tournament]) -> dict[str, Tournament]:
    """Each organiser's first two come before anyone's third. Among those, the ones that more stands behind lead."""
    taken, found = Counter[str](), dict[str, Tournament]()
    lifts = {tournament.id: _lift(tournament) for tournament in tournaments}
    for tournament in sorted(tournaments, key=lambda one: cursor_of(one, lifts[one.id]), reverse=True):
        taken[tournament.organiser] += is_ahead(tournament)
        lift = lifts[tournament.id] if taken[tournament.organiser] <= FIRST_PER_ORGANISER else 0
        found[cursor_of(tournament, lift)] = tournament
    return found


def of_player(tournaments: Sequence[Tournament], player: str) -> dict[str, Tournament]:
    """Invitations come after the tournaments that the player chose."""
    return {cursor_of(tournament, int(not is_invited(tournament, player))): tournament for tournament in tournaments}


def _lift(tournament: Tournament) -> int:
    """A new account costs nothing. Players cost more, and the site's approval cannot be had that way at all."""
    if tournament.approved:
        return 3
    came = (entrant for entrant in tournament.entrants.values() if entrant.player)
    return 2 if len([*islice(came, FEW_ENTRANTS)]) == FEW_ENTRANTS else 1
