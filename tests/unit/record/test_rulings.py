import pytest

from fairtable_record import Result, verify
from tests.support.record_builder import BANK, PER_MOVE, RecordBuilder, boop

ARBITER = {"by": "arbiter", "why": "as seen"}


@pytest.mark.parametrize(
    ("ruling", "said"),
    [
        ({"kind": "pardon"}, "not known"),
        ({"kind": "result"}, "`places`"),
        ({"kind": "look", "places": [1, 2]}, "`places`"),
        ({"kind": "annul", "places": [1, 2]}, "`places`"),
        ({"kind": "result", "places": [2, 2]}, "counted"),
        ({"kind": "result", "places": [1, 2], "by": "p0"}, "own players"),
        ({"kind": "resume"}, "being played"),
    ],
)
def test_a_ruling_that_the_engine_would_refuse_is_unsound(ruling, said):
    match = boop()
    fault = verify(match.forged_with("ruled", **ARBITER | ruling)).fault
    assert (fault.seq, said in fault.why) == (len(match.events) + 1, True)


def test_a_look_or_a_dismissal_leaves_the_result():
    match = RecordBuilder().resign().add("ruled", kind="look", **ARBITER).add("ruled", kind="dismiss", **ARBITER)
    assert verify(match.record()).history[-1].result == Result((2, 1), "resignation")


def test_a_decisive_ruling_ends_a_running_match_and_no_other_does():
    match = RecordBuilder().play(2).add("ruled", kind="annul", **ARBITER)
    assert "must follow" in verify(match.forged_with("resigned", seat=0)).fault.why
    assert verify(match.forged_with("ended", places=None, reason="ruling")).sound
    looked = RecordBuilder().play(2).add("ruled", kind="look", **ARBITER)
    assert "goes on" in verify(looked.forged_with("ended", places=None, reason="ruling")).fault.why


def test_the_time_added_is_the_time_ruled():
    match = RecordBuilder(clock=BANK).add("ruled", kind="add_time", seats=[0], ms=1000, **ARBITER)
    assert "exactly" in verify(match.forged_with("clock_adjusted", seats=[0], ms=9000, **ARBITER)).fault.why
    assert verify(match.add("clock_adjusted", seats=[0], ms=1000, **ARBITER).resign().record()).sound


def test_time_added_between_a_seats_decisions_is_owed_until_it_is_carried_over():
    gift = {"seats": [0, 1], "ms": 1000} | ARBITER
    match = RecordBuilder(clock=PER_MOVE).add("ruled", kind="add_time", **gift).add("clock_adjusted", **gift).play(1)
    assert (match.match.clocks, match.match.time_owed) == ((30_000, 30_000), (0, 1000))
    match.add("clock_adjusted", after=0, seats=[1], ms=1000, by="host", why="carried_over")
    assert (match.match.clocks, match.match.time_owed) == ((30_000, 31_000), (0, 0))


def test_a_record_in_which_added_time_was_never_carried_over_is_sound():
    gift = {"seats": [1], "ms": 1000} | ARBITER
    match = RecordBuilder(clock=PER_MOVE).add("ruled", kind="add_time", **gift).add("clock_adjusted", **gift)
    assert verify(match.play().record()).sound
