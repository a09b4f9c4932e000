"""Runs events on paper."""

from collections.abc import Callable
from dataclasses import replace

from fairtable_pairing.formats import pair
from fairtable_pairing.scoresheet import DUEL_SCORING, RACE_SCORING, Board, Game, Pairing, PairingRequest, Plan, Sheet

Result = Callable[[Board], tuple[int | None, ...] | None]
CALL = PairingRequest(seed=1)


def event(format, players: int, seats: int = 2, **plan) -> Sheet:
    """Entrants are numbered by seed, from 1."""
    scoring = plan.pop("scoring", DUEL_SCORING if seats == 2 else RACE_SCORING)
    return Sheet(Plan(format, seats, scoring, **plan), tuple(range(1, players + 1)))


def by_seed(board: Board) -> tuple[int, ...]:
    return tuple(sorted(board.seats).index(entrant) + 1 for entrant in board.seats)


def upset(board: Board) -> tuple[int, ...]:
    return tuple(len(board.seats) + 1 - place for place in by_seed(board))


def drawn(board: Board) -> tuple[int, ...]:
    return (1,) * len(board.seats)


def publish(sheet: Sheet, pairing: Pairing, result: Result = by_seed) -> Sheet:
    games = tuple(Game(sheet.rounds + 1, board.seats, result(board), board.slot) for board in pairing.boards)
    return replace(
        sheet, rounds=sheet.rounds + 1, games=sheet.games + games + pairing.walkovers, byes=sheet.byes + pairing.byes
    )


def play(sheet: Sheet, rounds: int | None = None, result: Result = by_seed) -> Sheet:
    """So many rounds, or to the end."""
    for _ in range(rounds or 200):
        if (pairing := pair(sheet, CALL)) is None:
            assert rounds is None, "the event ended early"
            return sheet
        sheet = publish(sheet, pairing, result)
    assert rounds, "the event does not end"
    return sheet


def tables(sheet: Sheet, call: PairingRequest = CALL) -> list[tuple[int, ...]]:
    return [board.seats for board in pair(sheet, call).boards]


def without(sheet: Sheet, *entrants: int) -> Sheet:
    return replace(sheet, withdrawn=frozenset(entrants))
