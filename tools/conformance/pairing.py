"""Swiss rounds, and the final ranks of round robins."""

from dataclasses import replace

from fairtable_pairing.formats import pair
from fairtable_pairing.scoresheet import DUEL_SCORING, Game, PairingRequest, Plan, Sheet
from fairtable_pairing.standings import standings
from fairtable_rules import Json
from tools.conformance.mismatch import Mismatch, expect


def check_swiss(row: Json) -> None:
    sheet = Sheet(Plan("swiss", 2, DUEL_SCORING, row["planned"]), tuple(range(1, row["players"] + 1)))
    for number, round in enumerate(row["rounds"], 1):
        sheet = replace(sheet, withdrawn=frozenset(round["withdrawn"]))
        if (pairing := pair(sheet, PairingRequest(0, frozenset(round["resting"])))) is None:
            raise Mismatch(f"round {number}: the rules say that the tournament is over")
        boards = [tuple(seats) for seats in round["boards"]]
        expect(f"round {number}, boards", sorted(board.seats for board in pairing.boards), sorted(boards))
        bye = next((bye.entrant for bye in pairing.byes if bye.kind == "pairing"), None)
        expect(f"round {number}, bye", bye, round["bye"])
        games = [Game(number, seats, tuple(places)) for seats, places in zip(boards, round["places"], strict=True)]
        sheet = replace(sheet, rounds=number, games=(*sheet.games, *games), byes=sheet.byes + pairing.byes)


def check_round_robin(row: Json) -> None:
    games = tuple(
        Game(round, (first, second), {first: (1, 2), second: (2, 1)}.get(winner, (1, 1)))
        for round, first, second, winner in row["games"]
    )
    players = tuple(range(1, row["players"] + 1))
    sheet = Sheet(Plan("round_robin", 2, DUEL_SCORING), players, max(game.round for game in games), games)
    ranks = {standing.entrant: standing.rank for standing in standings(sheet)}
    expect("ranks", [ranks[player] for player in players], row["ranks"])
