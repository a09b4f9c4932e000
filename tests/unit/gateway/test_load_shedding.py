"""When an engine counts as overloaded."""

import pytest

from fairtable_gateway.matches.load_shedding import LoadShedder
from fairtable_runtime.rpc.errors import ApiError
from tests.support.limits import stated_in_prose

MOVES, WITHIN, WAIT = stated_in_prose("when {} moves within {} s have waited {} s")
(HOLD,) = stated_in_prose("For the next {} s")


def shedder_after(moves, waited, apart):
    shedder = LoadShedder()
    for move in range(moves):
        shedder.record(waited, at := 100 + move * apart)
    return shedder, at


@pytest.mark.parametrize(
    ("moves", "waited", "apart"), [(5000, WAIT - 0.001, 0.001), (MOVES - 1, 4, 0), (5000, 1, 1.01 * WITHIN / MOVES)]
)
def test_quick_moves_and_a_few_slow_ones_are_no_overload(moves, waited, apart):
    shedder, at = shedder_after(moves, waited, apart)
    assert shedder.check_room(at) is None


def test_many_slow_moves_are_and_it_passes():
    shedder, at = shedder_after(MOVES, WAIT + 0.001, WITHIN / MOVES)
    with pytest.raises(ApiError, match="under way"):
        shedder.check_room(at + HOLD - 0.1)
    assert shedder.check_room(at + HOLD) is None
