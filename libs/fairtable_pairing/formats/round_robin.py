"""A round robin by Berger's tables."""

from fairtable_pairing.formats.interface import TournamentFormat, Traits
from fairtable_pairing.history import active
from fairtable_pairing.scoresheet import Board, Game, Pairing, PairingRequest, Plan, Sheet

BERGER = "berger/1"


def rounds_in_cycle(players: int) -> int:
    return players - 1 + players % 2 if players > 1 else 0


class RoundRobin(TournamentFormat):
    traits = Traits("cycles", plays_every_round=True, all_play_all=True)

    def planned_rounds(self, sheet: Sheet) -> int:
        return rounds_in_cycle(len(sheet.entrants)) * sheet.plan.cycles

    def tiebreaks(self, plan: Plan) -> tuple[str, ...]:
        # Everybody has the same opponents, so Buchholz would say nothing.
        return ("direct_encounter", "wins", "sonneborn_berger")

    def pair(self, sheet: Sheet, request: PairingRequest) -> Pairing:
        playing = set(active(sheet))
        boards, walkovers = [], []
        for numbers in _round(len(sheet.entrants), sheet.rounds, sheet.plan.cycles):
            seats = tuple(sheet.entrants[number] for number in numbers)
            if playing.issuperset(seats):
                boards.append(Board(seats))
            else:
                walkovers.append(Game(sheet.rounds + 1, seats, tuple(1 if one in playing else None for one in seats)))
        return Pairing(BERGER, tuple(boards), walkovers=tuple(walkovers))


def _round(players: int, played: int, cycles: int) -> list[tuple[int, int]]:
    """Start numbers from 0. In an odd field, whoever would meet the last number is free."""
    last = rounds_in_cycle(players)
    cycle, turn = divmod(played, last)
    if cycle < cycles - 1 and last > 1 and turn >= last - 2:
        # As FIDE advises, a cycle's last two rounds change places, or someone has one seat three times running.
        turn = 2 * last - 3 - turn
    pivot = turn * (last + 1) // 2 % last
    pairs = [(last, pivot) if turn % 2 else (pivot, last)]
    pairs += [((pivot + step) % last, (pivot - step) % last) for step in range(1, (last + 1) // 2)]
    return [
        (second, first) if cycle % 2 else (first, second) for first, second in pairs if max(first, second) < players
    ]
