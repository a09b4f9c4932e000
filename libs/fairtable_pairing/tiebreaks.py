"""The tie-breaks, each a sum of parts, so that a value and its working cannot disagree.

The articles are those of FIDE's Play-off and Tie-break Regulations of 2026.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from fairtable_pairing.crosstable import Cell, crosstable
from fairtable_pairing.formats import format_of
from fairtable_pairing.scoresheet import POINT, Sheet

Basis = Literal["opponent", "adjusted", "dummy", "result"]

_ASKED_OFF = ("requested_bye", "absent")
# FIDE's "voluntary unplayed rounds". An annulled game counts as a double forfeit, as it does in our TRF.
_GIVEN_UP = (*_ASKED_OFF, "no_show", "annulled")


class Part(NamedTuple):
    cell: Cell
    opponent: int | None
    basis: Basis
    score: int
    value: int
    cut: bool = False


class Sum(NamedTuple):
    """Whole numbers that are divided once, at the end, so that equal sums come out exactly equal."""

    parts: list[Part]
    divisor: int

    @property
    def value(self) -> float:
        return sum([part.value for part in self.parts if not part.cut]) / self.divisor


class Results:
    """Everybody's results, from which anybody's tie-breaks are read."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.rows = crosstable(sheet)
        self.points = {entrant: sum(cell.points for cell in row) for entrant, row in self.rows.items()}
        self.scheduled = format_of(sheet).traits.all_play_all
        self.win, *_, loss = sheet.plan.scoring.places[sheet.plan.fewest]
        draw = sheet.plan.scoring.draw
        self._draw = (self.win + loss) // 2 if draw is None else draw
        self._adjusted = {entrant: self._as_an_opponent(entrant) for entrant in self.rows}
        self._opposition: dict[int, list[Part]] = {}

    def met(self, cell: Cell) -> bool:
        """Where the pairings were fixed beforehand, a forfeit counts as a game (article 15)."""
        return cell.kind == "played" or (self.scheduled and cell.kind in ("forfeit_win", "no_show"))

    def buchholz(self, entrant: int) -> Sum:
        if entrant not in self._opposition:
            self._opposition[entrant] = [
                self._faced(entrant, cell)
                for cell in self.rows[entrant]
                if (self.met(cell) if self.scheduled else cell.kind != "playing")
            ]
        return Sum(self._opposition[entrant], POINT)

    def buchholz_cut1(self, entrant: int) -> Sum:
        parts = list(self.buchholz(entrant).parts)
        if parts:
            least = min(range(len(parts)), key=lambda at: (parts[at].cell.kind not in _GIVEN_UP, parts[at].value))
            parts[least] = parts[least]._replace(cut=True)
        return Sum(parts, POINT)

    def sonneborn_berger(self, entrant: int) -> Sum:
        faced = self.buchholz(entrant).parts
        parts = [
            Part(cell, opponent, basis, score, score * cell.points) for cell, opponent, basis, score, _, _ in faced
        ]
        return Sum(parts, POINT * POINT)

    def wins(self, entrant: int) -> Sum:
        """Rounds that earned as much as a win, with or without playing (article 7)."""
        return self._count(entrant, lambda cell: cell.points >= self.win > 0)

    def first_places(self, entrant: int) -> Sum:
        return self._count(entrant, lambda cell: cell.kind == "played" and cell.place == 1)

    def games(self, entrant: int) -> Sum:
        return self._count(entrant, lambda cell: cell.kind in ("played", "forfeit_win", "no_show"))

    def opponents_mean(self, entrant: int) -> Sum:
        parts = [
            Part(cell, rival, "opponent", self.points[rival], self.points[rival])
            for cell in self.rows[entrant]
            if cell.kind == "played"
            for rival in self._raced(cell)
            if rival != entrant
        ]
        return Sum(parts, POINT * max(len(parts), 1))

    def _raced(self, cell: Cell) -> Sequence[int]:
        assert cell.game is not None
        game = self.sheet.games[cell.game]
        return [entrant for entrant, place in zip(game.seats, game.places or (), strict=True) if place is not None]

    def _count(self, entrant: int, counts: Callable[[Cell], bool]) -> Sum:
        cells = filter(counts, self.rows[entrant])
        return Sum([Part(cell, _only_opponent(cell), "result", cell.points, 1) for cell in cells], 1)

    def _as_an_opponent(self, entrant: int) -> int:
        """Rounds sat out with no return to play count as draws, lest a withdrawal sink those who met them (16.3)."""
        score = self.points[entrant]
        for cell in reversed(self.rows[entrant]):
            if self.scheduled or cell.kind not in _GIVEN_UP:
                break
            if cell.kind in _ASKED_OFF:
                score += self._draw - cell.points
        return score

    def _faced(self, entrant: int, cell: Cell) -> Part:
        opponent = _only_opponent(cell)
        score = self._draw * self.sheet.rounds if opponent is None else self._adjusted[opponent]
        if opponent is not None and self.met(cell):
            return Part(cell, opponent, "opponent" if score == self.points[opponent] else "adjusted", score, score)
        # A dummy with one's own score stands in, but is worth no more than who might have come (16.4).
        score = min(score, self.points[entrant])
        return Part(cell, opponent, "dummy", score, score)


def _only_opponent(cell: Cell) -> int | None:
    return cell.opponents[0] if len(cell.opponents) == 1 else None
