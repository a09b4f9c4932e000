"""A host cannot hide a played game, or favour anyone, behind the events that mend a tournament."""

import pytest

from fairtable_record import Unsound
from tests.support.bundle_builder import DIRECTOR, BundleBuilder, checked, source


def first_round(upgraded=True):
    cup = BundleBuilder(players=2)
    if upgraded:
        cup.add("upgraded", rules_version=2)
    return cup.start().pair().publish()


def report_on(cup):
    cup.add("cut_short", DIRECTOR).add("finished")
    return checked(cup.bundle().replace(b'"bundle":1', b'"bundle":2'))


@pytest.mark.parametrize(
    "mend",
    [
        {"type": "unpublished", "round": 1},
        {"type": "result_entered", "round": 1, "board": 1, "places": [2, 1]},
    ],
)
def test_a_played_match_cannot_be_recalled_as_unplayed(mend):
    cup = first_round()
    match = cup.open("m-1-1").play(seed=1)
    cup.add(by=DIRECTOR, after=3_600_000, why="A slip", **mend)
    cup.add("table_closed", **source(match.events[match.seq_of("ended") - 1]), next=None)
    flaw = report_on(cup).flaw
    assert (flaw.match, flaw.why) == ("m-1-1", "the log takes this match back as unplayed, but it had been played")


def test_a_seat_cannot_pass_to_a_stranger():
    cup = first_round()
    match = cup.open("m-1-1").add("reassigned", seat=0, player="ringer", name="Ringer", by="host", why="entry_moved")
    cup.add(
        "seat_reassigned", **source(match.events[-1]), entrant=cup.tournament.tables[0].game.seats[0], player="ringer"
    )
    cup.result(match.play(seed=1))
    assert report_on(cup).flaw.why == "the seat is given to someone who never held that entry"


@pytest.mark.parametrize(
    ("event", "words"),
    [
        ({"type": "held", "reason": "too_few"}, "a reason that does not hold"),
        ({"type": "forfeited", "match": "m-1-1", "absent": [1], "next": None}, "who are out of the tournament"),
        ({"type": "result_entered", "round": 1, "board": 1, "places": [1, 2], "why": "So"}, "for its directors"),
        ({"type": "table_closed", "match": "m-1-1"}, "not a recalled match"),
        ({"type": "upgraded", "rules_version": 2}, "once"),
    ],
)
def test_the_host_alone_cannot(event, words):
    with pytest.raises(Unsound, match=words):
        first_round().add(**event)


def test_an_older_log_has_no_mend_until_it_is_upgraded():
    with pytest.raises(Unsound, match="not known to this log's rules"):
        first_round(upgraded=False).add("unpublished", DIRECTOR, round=1, why="A slip")


def test_the_header_must_give_the_version_of_the_log():
    cup = first_round().finish()
    assert checked(cup.bundle().replace(b'"bundle":1', b'"bundle":2')).flaw is None
    assert "the header gives format 1" in checked(cup.bundle().replace(b'"bundle":2', b'"bundle":1')).flaw.why
