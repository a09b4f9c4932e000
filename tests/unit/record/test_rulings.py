import pytest

from fairtable_record import Result, verify
from tests.support.record_builder import BANK, RecordBuilder, boop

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
