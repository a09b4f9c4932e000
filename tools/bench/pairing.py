"""Pairing and standings for large fields, in this process. Run it alone with `python -m tools.bench.pairing`."""

import random
import time
from dataclasses import replace

from fairtable_pairing.formats import pair
from fairtable_pairing.scoresheet import DUEL_SCORING, RACE_SCORING, Game, Pairing, PairingRequest, Plan, Sheet
from fairtable_pairing.standings import standings
from fairtable_pairing.teams import Teams

PAIRING_TARGET, STANDINGS_TARGET = 3.0, 0.2
ROUNDS = 11
ARENA_ROUNDS = 20


def measure() -> None:
    for game, seats, scoring in (("boop.", 2, DUEL_SCORING), ("Bug Race", 4, RACE_SCORING)):
        sheet = _swiss(game, Plan("swiss", seats, scoring, rounds=ROUNDS), 1000, PAIRING_TARGET)
        started = time.perf_counter()
        standings(sheet)
        _report(f"{game}, standings of 1,000 after {ROUNDS} rounds", time.perf_counter() - started, STANDINGS_TARGET)
        _arena(game, Plan("arena", seats, scoring))
        for count in (2, 50):
            # Each team is a run of seeds, and the first half of the field is the stronger, which is the hard case.
            teams = {entrant: str(entrant * count // 1000) for entrant in range(1000)}
            _swiss(f"{game} in {count} teams", sheet.plan, 1000, PAIRING_TARGET, teams)
    _swiss("boop.", Plan("swiss", 2, DUEL_SCORING, rounds=9), 256, None)


def _swiss(game: str, plan: Plan, players: int, target: float | None, teams: Teams | None = None) -> Sheet:
    sheet, seconds = Sheet(plan, tuple(range(players)), teams=teams or {}), []
    for _ in range(plan.rounds):
        pairing, took = _timed(sheet, PairingRequest(seed=1))
        seconds.append(took)
        sheet = _played(sheet, pairing)
    for which, took in (("first", seconds[0]), ("last", seconds[-1]), ("slowest", max(seconds))):
        _report(f"{game}, Swiss of {players:,} by {pairing.algorithm}, {which} of {plan.rounds} rounds", took, target)
    return sheet


def _arena(game: str, plan: Plan) -> None:
    sheet = Sheet(plan, tuple(range(1000)))
    for _ in range(ARENA_ROUNDS):
        sheet = _played(sheet, _timed(sheet, PairingRequest(seed=1))[0])
    for free in (0, 20, 1000):
        _, took = _timed(sheet, PairingRequest(seed=1, resting=frozenset(sheet.entrants[free:])))
        _report(f"{game}, arena after {len(sheet.games):,} games, {free:,} free", took, None)


def _timed(sheet: Sheet, call: PairingRequest) -> tuple[Pairing, float]:
    started = time.perf_counter()
    pairing = pair(sheet, call)
    assert pairing is not None
    return pairing, time.perf_counter() - started


def _played(sheet: Sheet, pairing: Pairing) -> Sheet:
    rng, games = random.Random(sheet.rounds), []
    for board in pairing.boards:
        times = [rng.randrange(8) + (3 if sheet.teams and entrant >= 500 else 0) for entrant in board.seats]
        places = tuple(1 + sum(other < own for other in times) for own in times)
        games.append(Game(sheet.rounds + 1, board.seats, places))
    return replace(sheet, rounds=sheet.rounds + 1, games=(*sheet.games, *games), byes=sheet.byes + pairing.byes)


def _report(what: str, seconds: float, target: float | None) -> None:
    verdict = "" if target is None else f" (target {target:g} s: {'met' if seconds <= target else 'MISSED'})"
    print(f"{what}: {seconds:.3f} s{verdict}")


if __name__ == "__main__":
    measure()
