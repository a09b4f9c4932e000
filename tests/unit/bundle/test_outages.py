"""A host gives back exactly what an outage took, and cannot hide another delay behind one."""

import pytest

from fairtable_record import Unsound
from fairtable_runtime.outages import worth_recording
from fairtable_tournament_log import schedule
from tests.support.bundle_builder import BundleBuilder, checked
from tests.support.record_builder import START

MINUTE = 60_000
DUE = START + 60 * MINUTE


def scheduled():
    return BundleBuilder(players=2, starts_at=DUE).add("upgraded", rules_version=2)


def outage(cup, start, end, ms, **changes):
    data = {"from": start, "to": end, "ms": ms, "moves": "start", "away": ["site"]} | changes
    return cup.add("outage", **{"after": end - cup.events[-1].at} | data)


@pytest.mark.parametrize(
    ("start", "end", "lost"), [(-50, -5, 0), (-50, -4, 1), (-3, -1, 2), (-1, 30, 31), (-50, 30, 35), (0, 30, 0)]
)
def test_only_the_last_five_minutes_put_a_start_off(start, end, lost):
    deadline = schedule.deadline(scheduled().tournament)
    assert deadline.time_lost(DUE + start * MINUTE, DUE + end * MINUTE) == lost * MINUTE


@pytest.mark.parametrize(
    ("changes", "words"),
    [({"ms": 3 * MINUTE}, "exactly"), ({"moves": "arena"}, "exactly"), ({"after": 1}, "in the future")],
)
def test_a_false_outage(changes, words):
    with pytest.raises(Unsound, match=words):
        outage(scheduled(), DUE - MINUTE, DUE + MINUTE, **{"ms": 2 * MINUTE} | changes)


def test_one_outage_is_not_given_back_twice():
    span = DUE - MINUTE, DUE + MINUTE, 2 * MINUTE
    with pytest.raises(Unsound, match="from before"):
        outage(outage(scheduled(), *span), *span)


@pytest.mark.parametrize("early", [0, 1])
def test_the_host_is_held_to_the_new_time(early):
    cup = outage(scheduled(), DUE - MINUTE, DUE + MINUTE, 2 * MINUTE)
    cup.add("started", after=MINUTE - early, seeding=[1, 2])
    flaw = checked(cup.finish().bundle().replace(b'"bundle":1', b'"bundle":2')).flaw
    assert "was not due" in flaw.why if early else flaw is None


def test_ever_longer_outages_are_needed_for_a_log_to_grow():
    assert [worth_recording(1999, recorded) for recorded in (19, 20)] == [True, False]
    assert [worth_recording(2000, recorded) for recorded in (39, 40)] == [True, False]
    assert not worth_recording(365 * 24 * 60 * MINUTE, 500)
