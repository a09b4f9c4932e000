"""How one tie of a bracket is settled by its games. Players are always listed with the higher seed first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fairtable_pairing.history import present
from fairtable_pairing.scores import earned
from fairtable_pairing.scoresheet import POINT, Game, Scoring


@dataclass(frozen=True, slots=True)
class TieOutcome:
    order: tuple[int, ...] | None = None
    """Those whom the tie sends anywhere, the best first. None until it is decided."""
    scores: Mapping[int, int] = field(default_factory=dict)
    by_seed: bool = False
    to_play: tuple[int, ...] = ()
    """Who is due at its next game. For a duel, in their seats."""
    places: Mapping[int, int] = field(default_factory=dict)
    """Of a race, for those who came."""


def settle_duel(players: Sequence[int], games: Sequence[Game], best_of: int) -> TieOutcome:
    if len(players) < 2:
        return TieOutcome(tuple(players))
    high, low = players
    scores, to_play = {high: 0, low: 0}, (high, low)
    for count, game in enumerate((game for game in games if set(game.seats) == {high, low}), 1):
        if game.places is None:
            break
        if not (came := present(game)):
            return TieOutcome((), scores)
        if len(came) == 1:
            scores[came[0]] += POINT
            return TieOutcome((high, low) if came == [high] else (low, high), scores)
        for entrant, place in zip(game.seats, game.places, strict=True):
            scores[entrant] += POINT // 2 if game.places[0] == game.places[1] else POINT * (place == 1)
        lead = scores[high] - scores[low]
        if abs(lead) > max(0, best_of - count) * POINT:
            return TieOutcome((high, low) if lead > 0 else (low, high), scores)
        if count > best_of:
            return TieOutcome((high, low), scores, by_seed=True)
        to_play = (game.seats[1], game.seats[0])
    return TieOutcome(None, scores, to_play=to_play)


def settle_race(players: Sequence[int], games: Sequence[Game], going_on: int, scoring: Scoring) -> TieOutcome:
    """Those who withdrew are struck off by a walkover of their own, and the others race without them."""
    struck_off = {
        entrant
        for game in games
        if game.places is not None and not present(game) and set(game.seats) <= set(players)
        for entrant in game.seats
    }
    left = [entrant for entrant in players if entrant not in struck_off]
    for game in games:
        if game.places is not None and present(game) and set(left) <= set(game.seats) <= set(players):
            places = {one: place for one, place in zip(game.seats, game.places, strict=True) if place is not None}
            order = sorted((entrant for entrant in players if entrant in places), key=places.__getitem__)
            level = len(order) > going_on and places[order[going_on - 1]] == places[order[going_on]]
            scores = dict(zip(game.seats, earned(game, scoring), strict=True))
            return TieOutcome(tuple(order), scores, by_seed=level, places=places)
    return TieOutcome(tuple(left)) if len(left) <= going_on else TieOutcome(to_play=tuple(left))
