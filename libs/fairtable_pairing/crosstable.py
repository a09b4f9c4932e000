"""The score sheet turned round: what each entrant did, round by round."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from fairtable_pairing.formats import format_of
from fairtable_pairing.scores import earned, earned_by_bye
from fairtable_pairing.scoresheet import Game, Sheet

Kind = Literal["played", "playing", "forfeit_win", "no_show", "annulled", "pairing_bye", "requested_bye", "absent"]


@dataclass(frozen=True, slots=True)
class Cell:
    round: int
    kind: Kind
    opponents: tuple[int, ...] = ()
    """The others who were given that table, in the order of their seats."""
    seat: int | None = None
    place: int | None = None
    points: int = 0
    """In units of `POINT`."""
    game: int | None = None
    """An index into the sheet's games."""


def crosstable(sheet: Sheet) -> dict[int, list[Cell]]:
    """By entrant, a cell for each round; in an arena or a knockout, for each game."""
    scoring = sheet.plan.scoring
    rows: dict[int, list[Cell]] = {entrant: [] for entrant in sheet.entrants}
    for index, game in enumerate(sheet.games):
        for seat, points in enumerate(earned(game, scoring)):
            others = game.seats[:seat] + game.seats[seat + 1 :]
            place = game.places[seat] if game.places and not game.annulled else None
            rows[game.seats[seat]].append(Cell(game.round, _kind(game, seat), others, seat, place, points, index))
    for bye in sheet.byes:
        kind: Kind = "pairing_bye" if bye.kind == "pairing" else "requested_bye"
        rows[bye.entrant].append(Cell(bye.round, kind, points=earned_by_bye(bye, scoring)))
    owed = set(range(1, sheet.rounds + 1)) if format_of(sheet).traits.plays_every_round else set()
    for row in rows.values():
        row.extend([Cell(missed, "absent") for missed in owed.difference(cell.round for cell in row)])
        row.sort(key=lambda cell: cell.round)
    return rows


def _kind(game: Game, seat: int) -> Kind:
    if game.annulled:
        return "annulled"
    if game.places is None:
        return "playing"
    if game.places[seat] is None:
        return "no_show"
    return "played" if len(game.places) - game.places.count(None) > 1 else "forfeit_win"
