"""What is believed of a player's strength, and how one result changes it. Pure."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

NEWCOMER, HIGHEST = 1500, 9999
SETTLED_GAMES = 10

# Plackett-Luce, the library's default, moves tied players unequally.
_MODEL = BradleyTerryFull()
# Between settled players, a lead of 400 then means roughly what it does in Elo.
_POINTS_PER_MU = 25


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def rating(self) -> int:
        return min(max(round(NEWCOMER + (self.mu - _MODEL.mu) * _POINTS_PER_MU), 0), HIGHEST)

    @property
    def deviation(self) -> int:
        return round(self.sigma * _POINTS_PER_MU)

    @property
    def provisional(self) -> bool:
        return self.games < SETTLED_GAMES


def after_match(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    rated = _MODEL.rate([[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills], ranks=list(places))
    return [Skill(new.mu, new.sigma, old.games + 1) for old, (new,) in zip(skills, rated, strict=True)]
