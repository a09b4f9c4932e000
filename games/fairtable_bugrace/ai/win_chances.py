"""Each bug's share of first place, from where the bugs stand between rounds."""

import numpy as np

from fairtable_bugrace.ai.forecast import HORIZON, forecast
from fairtable_bugrace.ai.move_tables import LEGS, SHAPES, Floats, Ints, read_stance
from fairtable_bugrace.ai.simulation import compiled
from fairtable_bugrace.rules.card import DEFAULT_DECK, read_card
from fairtable_bugrace.rules.options import PACK_SIZE
from fairtable_rules.interface import Json

_BEYOND = 1000


class WinChances:
    def __init__(self, frame: Json) -> None:
        view = frame["view"]
        self.deck = tuple(sorted(map(read_card, deck))) if (deck := frame["options"].get("deck")) else DEFAULT_DECK
        self.size = PACK_SIZE[view["mode"]]
        self.forecast = forecast(self.deck, self.size)
        self.starts = np.array([read_stance(bug) for bug in view["bugs"]])
        self.racing = [seat for seat in range(len(self.starts)) if seat not in view["retired"]]
        self.line = (view["track"] + 1) * SHAPES
        self.last_round = view["round"] == view["max_rounds"]
        # A race that will run out of rounds is judged by a line where the leader should be by then.
        reach = 2 + int((view["max_rounds"] - view["round"] + 1) * self.forecast.pace)
        leader = int(self.starts[self.racing].max()) // SHAPES
        self._shift = (HORIZON - min(view["track"], leader + min(reach, HORIZON - 3))) * SHAPES

    def share(self, stances: Ints, seat: int, closing: bool) -> Floats:
        """For each row of stances. With `closing`, the rounds have run out."""
        racing, own = stances[:, self.racing], self.racing.index(seat)
        scores = LEGS[racing] + _BEYOND * (racing >= self.line)
        first = scores == scores.max(1, keepdims=True)
        standing: Floats = first[:, own] / first.sum(1)
        if closing:
            return standing
        finishes = self.forecast.finishes
        shifted = racing + self._shift
        shifted = np.where(shifted < 0, shifted % SHAPES, np.minimum(shifted, len(finishes) - 1))
        ahead, unsettled = _ahead(finishes, np.ascontiguousarray(shifted), own)
        return ahead + unsettled * standing


@compiled
def _ahead(finishes: Floats, stances: Ints, own: int) -> tuple[Floats, Floats]:
    """For each row: the chance that `own` gets the best result, and that nobody finishes at all."""
    count, seats = stances.shape
    ahead, unsettled, left = np.zeros(count), np.empty(count), np.empty(seats)
    for row in range(count):
        left[:] = 1.0
        nobody = 1.0
        for result in range(finishes.shape[1]):
            before, nobody, all_odds, own_odds = nobody, 1.0, 0.0, 0.0
            for seat in range(seats):
                chance = finishes[stances[row, seat], result]
                if chance > 0:
                    odds = chance / max(left[seat] - chance / 2, 1e-9)
                    all_odds += odds
                    own_odds += odds * (seat == own)
                    left[seat] -= chance
                nobody *= left[seat]
            # Those who may have this result share it by their odds, which splits a tie.
            if own_odds > 0:
                ahead[row] += (before - nobody) * own_odds / all_odds
            if nobody < 1e-3:
                break
        unsettled[row] = max(nobody, 0.0)
    return ahead, unsettled
