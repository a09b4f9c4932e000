"""A pairing as the log writes it, and a director's changes to it."""

from dataclasses import replace
from typing import Any

from fairtable_pairing.scoresheet import Board, Bye, Game, Pairing
from fairtable_record import Unsound
from fairtable_record.errors import list_of, optional, required
from fairtable_tournament_log.state import InvalidTransition, Places


def written(pairing: Pairing) -> dict[str, Any]:
    return {
        "algorithm": pairing.algorithm,
        "boards": [_seating(board) for board in pairing.boards],
        "byes": [{"entrant": bye.entrant, "kind": bye.kind} for bye in pairing.byes],
        "walkovers": [_seating(game) | {"places": list(game.places or ())} for game in pairing.walkovers],
        "rematches": pairing.rematches,
    }


def read(data: dict[str, Any], number: int) -> Pairing:
    byes = list_of(data, "byes", dict)
    if any(bye.get("kind") not in ("pairing", "requested") for bye in byes):
        raise Unsound("a bye is of the kind `pairing` or `requested`")
    walkovers = [(_board(game), game) for game in list_of(data, "walkovers", dict)]
    return Pairing(
        algorithm=required(data, "algorithm", str),
        boards=tuple(map(_board, list_of(data, "boards", dict))),
        byes=tuple(Bye(number, required(bye, "entrant", int), bye["kind"]) for bye in byes),
        walkovers=tuple(Game(number, b.seats, places_in(game, len(b.seats)), b.slot) for b, game in walkovers),
        rematches=required(data, "rematches", int),
    )


def places_in(data: dict[str, Any], seats: int) -> Places:
    places = required(data, "places", list)
    if len(places) != seats or not all(p is None or (type(p) is int and 1 <= p <= seats) for p in places):
        raise Unsound("`places` must hold a place or null for each seat")
    return tuple(places)


def swapped(pairing: Pairing, first: int, second: int, across_boards: bool) -> Pairing:
    other = {first: second, second: first}
    touched = [board for board in pairing.boards if other.keys() & board.seats]
    movable = {seat for board in touched for seat in board.seats}
    movable |= {bye.entrant for bye in pairing.byes if bye.kind == "pairing" and across_boards}
    if first == second or not other.keys() <= movable:
        raise InvalidTransition("no_swap", "choose two entrants who have a seat in the draft, or the bye that it gives")
    if len(touched) > 1 and not across_boards:
        raise InvalidTransition(
            "no_swap", "the schedule fixes who meets whom; only two seats of one board can be swapped"
        )
    return replace(
        pairing,
        boards=tuple(replace(b, seats=tuple(other.get(seat, seat) for seat in b.seats)) for b in pairing.boards),
        byes=tuple(replace(bye, entrant=other.get(bye.entrant, bye.entrant)) for bye in pairing.byes),
    )


def _seating(board: Board | Game) -> dict[str, Any]:
    return {"seats": list(board.seats)} | ({"slot": board.slot} if board.slot else {})


def _board(data: dict[str, Any]) -> Board:
    return Board(list_of(data, "seats", int), optional(data, "slot", str) or "")
