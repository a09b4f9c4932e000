"""What a sheet says about who has met whom, and in which seats."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from hashlib import blake2b
from itertools import combinations

from fairtable_pairing.scoresheet import Game, Sheet

Meetings = dict[int, Counter[int]]
"""For each entrant, how often they have met each other one."""


def active(sheet: Sheet) -> list[int]:
    gone = sheet.withdrawn | sheet.disqualified
    return [entrant for entrant in sheet.entrants if entrant not in gone]


def present(game: Game) -> list[int]:
    """Those who came to a game that is over and stands."""
    if game.places is None or game.annulled:
        return []
    return [entrant for entrant, place in zip(game.seats, game.places, strict=True) if place is not None]


def meetings(games: Iterable[Game]) -> Meetings:
    """A forfeit is no meeting, so those two may be paired again."""
    met: Meetings = defaultdict(Counter)
    for game in games:
        for one, other in combinations(present(game), 2):
            met[one][other] += 1
            met[other][one] += 1
    return met


def seats_taken(sheet: Sheet) -> dict[int, list[int]]:
    """Each entrant's seats in the games that they really played, the latest last."""
    taken: dict[int, list[int]] = {entrant: [] for entrant in sheet.entrants}
    for game in sheet.games:
        if len(came := present(game)) > 1:
            for seat, entrant in enumerate(came):
                taken[entrant].append(seat)
    return taken


def lot(seed: int, *about: int) -> int:
    """Forty bits that are the same everywhere, which `random` does not promise from one Python to the next."""
    return int.from_bytes(blake2b(" ".join(map(str, (seed, *about))).encode(), digest_size=5).digest())
