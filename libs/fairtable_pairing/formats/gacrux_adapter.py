"""FIDE's Dutch system of February 2026, as gacrux has it.

gacrux publishes only commands, so this module, and no other, uses its inner classes. Each call has its own objects.
"""

# gacrux is not marked as typed.
# mypy: disable-error-code="import-untyped, misc"

from collections.abc import Collection, Iterator
from decimal import Decimal
from typing import Any

from gacrux.crosstabledutch import crosstable_dutch
from gacrux.gacruxexeptions import GacruxError
from gacrux.pairingdutch import pairing_dutch

from fairtable_pairing.history import present
from fairtable_pairing.scoresheet import Board, Game, Scoring, Sheet
from fairtable_pairing.teams import members

Json = dict[str, Any]
BYE = 0
"""The start number of the opponent of whoever takes the bye."""


def pair_dutch(
    sheet: Sheet, players: Collection[int], no_bye: Collection[int] = ()
) -> tuple[tuple[Board, ...], int | None] | None:
    """The boards and who takes the bye, or None if FIDE's absolute criteria cannot be met."""
    engine = _Engine(_tournament(sheet, set(players), no_bye), sheet.rounds + 1, {"experimental": [], "verbose": 0})
    try:
        brackets = engine.compute_pairing(checkonly=False)
    except GacruxError:
        # This covers its failed checks of itself too: a round by another method is better than no round.
        return None
    pairs = sorted((pair for bracket in brackets for pair in bracket["pairs"]), key=lambda pair: pair["board"])
    entrants = dict(enumerate(sheet.entrants, 1))
    boards = tuple(Board((entrants[pair["w"]], entrants[pair["b"]])) for pair in pairs if pair["b"] != BYE)
    return boards, next((entrants[pair["w"]] for pair in pairs if pair["b"] == BYE), None)


class _Crosstable(crosstable_dutch):
    """gacrux describes every pair of entrants, which takes gigabytes if 200 play out of 2,000."""

    def __init__(self, *options: Any) -> None:
        super().__init__(*options)
        self._cannot_meet = {"canmeet": False, "qc": False}

    def create_edge(self, one: Json, other: Json, met: list[int] | None = None) -> Any:
        if (one["rfp"] and other["rfp"]) or one["cid"] in (BYE, self.BLOB) or other["cid"] in (BYE, self.BLOB):
            return super().create_edge(one, other, met)
        return self._cannot_meet


class _Engine(pairing_dutch):
    def get_crosstable(self, *options: Any) -> _Crosstable:
        return _Crosstable(*options)


def _tournament(sheet: Sheet, players: set[int], no_bye: Collection[int]) -> Json:
    numbers = {entrant: number for number, entrant in enumerate(sheet.entrants, 1)}
    due = sheet.rounds + 1
    no_byes = ([BYE, numbers[entrant]] for entrant in no_bye)
    team_mates = ([numbers[one] for one in team] for team in members(sorted(players), sheet.teams).values())
    return {
        "tournamentType": "Swiss",
        "teamTournament": False,
        "numRounds": sheet.plan.rounds,
        "currentRound": due,
        # Without `topColor` and `random`, gacrux draws lots.
        "topColor": "w",
        "competitors": [
            {"cid": number, "rank": number, "random": number, "present": entrant in players}
            for entrant, number in numbers.items()
        ],
        "scoreSystem": {"game": _score_system(sheet.plan.scoring)},
        "gameList": list(_games(sheet, numbers)),
        "prohibited": [
            {"firstRound": due, "lastRound": due, "competitors": group} for group in (*no_byes, *team_mates)
        ],
    }


def _score_system(scoring: Scoring) -> dict[str, Decimal]:
    win, loss = scoring.places[2]
    worth = {
        "W": win,
        "D": (win + loss) // 2,
        "L": loss,
        "F": scoring.forfeit_win,
        "U": scoring.no_show,
        "P": scoring.bye,
        "H": scoring.requested_bye,
        "Z": 0,
    }
    return {result: Decimal(points) for result, points in worth.items()}


def _games(sheet: Sheet, numbers: dict[int, int]) -> Iterator[Json]:
    """A round that is not listed for a player, as an annulled game is not, counts as an absence."""
    for bye in sheet.byes:
        if bye.round <= sheet.rounds:
            given = bye.kind == "pairing"
            player = {"cid": numbers[bye.entrant], "result": "P" if given else "H"}
            yield {"round": bye.round, "played": given, "white": player, "black": None}
    for game in sheet.games:
        if game.places is not None and not game.annulled:
            white, black = ({"cid": numbers[game.seats[seat]], "result": _result(game, seat)} for seat in (0, 1))
            yield {"round": game.round, "played": len(present(game)) == 2, "white": white, "black": black}


def _result(game: Game, seat: int) -> str:
    assert game.places
    own, other = game.places[seat], game.places[1 - seat]
    if own is None:
        return "U"
    if other is None:
        return "F"
    return "D" if own == other else "W" if own < other else "L"
