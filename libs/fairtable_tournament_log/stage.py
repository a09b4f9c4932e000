"""One stage of a tournament, or a play-off after it. Its score sheet knows nothing of the others."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from fairtable_pairing.formats.interface import Traits
from fairtable_pairing.scoresheet import Sheet
from fairtable_pairing.standings import Standing, standings
from fairtable_tournament_log.settings import TournamentSettings


class PlayOffOrder(NamedTuple):
    """It gives each tie at the line one play-off. Only groups can leave several."""

    seq: int
    stage: int
    """That which the play-off is to follow."""
    terms: dict[str, Any]
    """The clock and the time to sit down, if the director gave it its own."""


class PlayOff(NamedTuple):
    order: PlayOffOrder
    level: frozenset[int]
    """Those who shared the rank that it is to part, with any who had left."""


@dataclass(slots=True, eq=False)
class Stage:
    settings: TournamentSettings
    entrants: list[int] = field(default_factory=list)
    """The top seed first."""
    number: int = 1
    """From 1. A play-off has the number of the stage that it follows."""
    play_off: PlayOff | None = None
    rounds_before: int = 0
    """The tournament numbers its rounds on through the stages, but a stage's sheet and pairings count from 1."""
    tables_before: int = 0
    withdrawn: frozenset[int] = frozenset()
    disqualified: frozenset[int] = frozenset()
    """As on a sheet, but of the whole field, and when this stage's was chosen."""
    started_at: int = 0
    ended_at: int = 0
    """Of an arena that another stage follows. Any other format's sheet says when it is over."""
    _ranked: tuple[Sheet, list[Standing]] | None = field(default=None, repr=False)

    @property
    def traits(self) -> Traits:
        return self.settings.traits

    @property
    def first_round(self) -> int:
        return self.rounds_before + 1

    @property
    def is_first(self) -> bool:
        return self.number == 1 and not self.play_off

    @property
    def stages_over(self) -> int:
        """How many are known to be, while this is the present one."""
        return self.number - (not self.play_off and not self.ended_at)

    def standings(self, sheet: Sheet) -> list[Standing]:
        """Of its sheet. The last are kept, since each withdrawal makes a cut again and changes nobody's rank."""
        sheet, ranked = replace(sheet, withdrawn=sheet.disqualified), self._ranked
        if ranked is None or ranked[0] != sheet:
            ranked = self._ranked = sheet, standings(sheet)
        return list(ranked[1])

    def is_same_as(self, other: "Stage") -> bool:
        """But for who is in it."""
        mine, theirs = ((one.number, one.rounds_before, one.settings.plan) for one in (self, other))
        return mine == theirs


class StageSheet(NamedTuple):
    stage: Stage
    sheet: Sheet
