import pytest

from fairtable_record import Result, verify
from tests.support.record_builder import BANK, HOST, PER_MOVE, RecordBuilder, boop, race


def result_of(builder):
    verdict = verify(builder.record(), HOST.public, builder.receipts(*range(1, len(builder.events) + 1)))
    assert (verdict.fault, verdict.receipts) == (None, len(builder.events))
    return verdict.history[-1].result


@pytest.mark.parametrize("game", [boop, race])
def test_a_match_played_out_is_sound(game):
    assert result_of(game()).reason == "rules"


def test_a_loss_on_time():
    assert result_of(RecordBuilder(clock=BANK).play(3).flag()) == Result((1, 2), "time")


def test_the_clock_plays_for_absent_racers_and_then_retires_them():
    builder = RecordBuilder("bugrace", 3, clock=PER_MOVE)
    while not builder.match.result:
        builder.flag()
    assert result_of(builder) == Result((3, 2, 1), "time")


def test_an_outage_longer_than_the_clock_costs_nothing():
    assert result_of(RecordBuilder(clock=PER_MOVE).outage(90_000).play(2).resign(1)) == Result((1, 2), "resignation")


def test_clocks_stand_still_in_a_pause():
    builder = RecordBuilder(clock=PER_MOVE).add("paused", by="arbiter", why="fire drill")
    builder.add("resumed", 600_000, by="arbiter", why="all clear").play(1).resign()
    assert result_of(builder).places == (2, 1)


def test_a_table_that_never_filled_still_reveals_its_secret():
    builder = RecordBuilder("bugrace", seated=1).add("ended", places=None, reason="abandoned")
    assert (result_of(builder), builder.events[-1].type) == (Result(None, "abandoned"), "revealed")


def test_the_absent_forfeit():
    builder = RecordBuilder(seated=1, reserved=["p0", "p1"], seating=1000).add(
        "ended", 900, places=[1, 2], reason="forfeit"
    )
    assert result_of(builder) == Result((1, 2), "forfeit")


def test_a_ruling_changes_the_result_and_the_earlier_copy_stays_sound():
    builder = RecordBuilder().resign()
    earlier = builder.record()
    builder.add("ruled", kind="result", places=[1, 2], by="arbiter", why="resigned by mistake")
    assert result_of(builder) == Result((1, 2), "ruling")
    assert verify(earlier, HOST.public).history[-1].result == Result((2, 1), "resignation")
