"""When an engine counts as overloaded."""

import pytest

from fairtable_gateway.matches.load_shedding import HOLD, MOVES, LoadShedder
from fairtable_runtime.rpc.errors import ApiError


def shedder_after(moves, waited, apart):
    shedder = LoadShedder()
    for move in range(moves):
        shedder.record(waited, at := 100 + move * apart)
    return shedder, at


@pytest.mark.parametrize(("moves", "waited", "apart"), [(5000, 0.15, 0.001), (MOVES - 1, 4, 0), (5000, 1, 0.05)])
def test_quick_moves_and_a_few_slow_ones_are_no_overload(moves, waited, apart):
    shedder, at = shedder_after(moves, waited, apart)
    assert shedder.check_room(at) is None


def test_many_slow_moves_are_and_it_passes():
    shedder, at = shedder_after(MOVES, 0.25, 0.001)
    with pytest.raises(ApiError, match="under way"):
        shedder.check_room(at + HOLD - 0.1)
    assert shedder.check_room(at + HOLD) is None
