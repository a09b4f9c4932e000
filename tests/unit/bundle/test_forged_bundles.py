"""Forgeries by a host that has the key: each has a true chain and a true seal."""

import pytest

from fairtable_pairing.scoresheet import Board
from tests.support.bundle_builder import DIRECTOR, BundleBuilder, checked, source
from tests.support.record_builder import HOST, STRANGER, RecordBuilder, sealed

CUP = BundleBuilder().finish().sign()


def caught(bundle, match, seq, words, **options):
    flaw = checked(bundle, **options).flaw
    assert flaw is not None
    assert (flaw.match, flaw.seq, words in flaw.why) == (match, seq, True), flaw


def duel():
    return BundleBuilder(2, rounds=1).start().pair().publish()


def test_the_forgers_tools_leave_no_mark_of_their_own():
    assert checked(CUP.forged(CUP.drafts())).flaw is None


def test_a_stacked_deck():
    cup = BundleBuilder(4, "bugrace", rounds=1).finish()
    match = cup.matches["m-1-1"]
    seq = match.seq_of("shuffled")
    caught(cup.bundle([match.forged_at(seq, cards=match.events[seq - 1].data["cards"][::-1])]), "m-1-1", seq, "stacked")


def test_a_result_turned_round_in_the_log_with_standings_to_match():
    cup = duel()
    ended = cup.open("m-1-1").resign(0).events[-1]
    cup.add("result", **source(ended), places=[1, 2]).finish().sign()
    caught(cup.bundle(), "m-1-1", ended.seq, f"log event {cup.seq_of('result')} (`result`) has `places` as [1, 2]")


def test_a_result_turned_round_in_the_record_too():
    cup = duel()
    match = cup.open("m-1-1").resign(0)
    ended = match.events[-1] = match.events[-2].next(0, "ended", {"places": [1, 2], "reason": "resignation"})
    caught(cup.result(match).finish().bundle(), "m-1-1", ended.seq, "the result is written as")


@pytest.mark.parametrize(("seq", "words"), [(2, "which is `seated`"), (99, "leaves it out")])
def test_a_result_that_rests_on_no_ending(seq, words):
    cup = duel()
    cited = source(cup.open("m-1-1").resign(0).events[1]) | {"seq": seq}
    caught(cup.add("result", **cited, places=[2, 1]).finish().bundle(), "m-1-1", seq, words)


def test_a_table_closed_before_its_players_could_come():
    cup = duel()
    match = cup.open("m-1-1", absent=[1]).add("ended", places=None, reason="abandoned")
    caught(cup.result(match).finish().bundle(), "m-1-1", 3, "before its time")


@pytest.mark.parametrize(
    "term",
    [
        {"reserved": ["p1", "ringer"]},
        {"reserved": ["p2", "p1"]},
        {"clock": {"initial": 9000, "increment": 0}},
        {"options": {"max_moves": 6}},
        {"rated": True},
        {"round": 2},
        {"tournament": "t1"},
        {"seating": 5000},
        {"private": True},
        {"spectator_delay": 1},
    ],
    ids=str,
)
def test_a_match_on_other_settings_than_its_table(term):
    cup = duel()
    cup.result(cup.open("m-1-1", **term).resign(0)).finish()
    caught(cup.bundle(), "m-1-1", 1, f"`{min(term)}` is")


def test_a_forged_pairing():
    cup = BundleBuilder().start().pair(boards=(Board((1, 2)), Board((3, 4)))).publish().finish()
    caught(cup.bundle(), None, cup.seq_of("paired"), "board 1 seats [1, 2], not")


def test_a_pairing_with_false_inputs():
    seq = CUP.seq_of("paired", 1)
    inputs = CUP.events[seq - 1].data["inputs"] | {"scores": [9, 0, 0, 0]}
    caught(CUP.forged_at(seq, inputs=inputs), None, seq, "input `scores`")


def test_an_unknown_algorithm_does_not_excuse_leaving_players_out():
    cup = BundleBuilder().start().pair(algorithm="dutch/9", boards=(Board((1, 2)),)).publish().finish()
    caught(cup.bundle(), None, cup.seq_of("paired"), "entrant 3 is left out")


def test_a_swap_is_listed_and_cannot_be_put_down_to_the_host():
    cup = BundleBuilder().start().pair().add("swapped", DIRECTOR, first=1, second=2).publish().finish()
    assert "swapped" in [act.type for act in checked(cup.bundle()).acts]
    caught(cup.forged_at(cup.seq_of("swapped"), by=None), None, cup.seq_of("swapped"), "directors")


def test_a_directors_act_passed_off_as_automatic():
    caught(CUP.forged_at(CUP.seq_of("started"), by=None), None, CUP.seq_of("started"), "was not due")


def test_a_finish_while_the_favourite_leads():
    cup = BundleBuilder().start().pair().publish().play().add("finished").sign()
    caught(cup.bundle(), None, cup.seq_of("finished"), "another round was due")


def test_a_log_sealed_in_the_middle():
    cup = BundleBuilder().start().pair().publish().play()
    caught(cup.bundle(), None, len(cup.events), "before play is over")


def test_a_forged_standing():
    seq, (first, second, *rest) = len(CUP.events), CUP.events[-1].data["standings"]
    caught(CUP.forged_at(seq, standings=[second, first, *rest]), None, seq, "row 1 of the signed standings")
    caught(CUP.forged_at(seq, standings=[first, second]), None, seq, "2 rows for 4")


def test_a_match_left_out_doubled_or_foreign():
    *others, last = CUP.records().values()
    caught(CUP.bundle(others), None, CUP.seq_of("published", 1), "'m-2-2' is left out")
    caught(CUP.bundle([*others, last, last]), "m-2-2", 1, "twice")
    caught(CUP.bundle([*others, last, RecordBuilder(id="../x").resign().record()]), "../x", 1, "no such match")


def test_a_record_sealed_by_another_host_even_with_no_key_given():
    match = CUP.matches["m-1-2"]
    records = CUP.records() | {"m-1-2": sealed(match.events, STRANGER)}
    caught(CUP.bundle(records.values()), "m-1-2", len(match.events), STRANGER.public, key=None)


def test_a_ruling_kept_out_of_the_log():
    cup = duel().finish().rule("m-1-1", "annul", wait_for_rulings=False)
    caught(cup.bundle(), "m-1-1", len(cup.matches["m-1-1"].events), "missing from the log")


def test_a_ruling_kept_out_of_the_record():
    cup = duel().finish()
    before = cup.records().values()
    caught(cup.rule("m-1-1", "annul").bundle(before), "m-1-1", len(cup.matches["m-1-1"].events), "leaves it out")


@pytest.mark.parametrize(
    "change",
    [{"places": [2, 1]}, {"kind": "dismiss"}, {"why": "x"}, {"branch": "stand"}, {"by": {"player": "x", "name": "x"}}],
    ids=min,
)
def test_a_ruling_misquoted(change):
    cup = duel().finish().rule("m-1-1", "result", [1, 2])
    caught(cup.forged_at(len(cup.events), **change), "m-1-1", len(cup.matches["m-1-1"].events), f"`{min(change)}`")


def test_a_ruling_by_an_entrant_of_another_board():
    cup = BundleBuilder(rounds=1).finish()
    outsider = min(cup.tournament.by_match["m-1-2"].players.values())
    cup.rule("m-1-1", "annul", by={"player": outsider, "name": "Arbiter"})
    caught(cup.bundle(), "m-1-1", len(cup.matches["m-1-1"].events), "who is an entrant")


@pytest.mark.parametrize(
    ("type", "data", "words"),
    [
        ("clock_adjusted", {"seats": [0], "ms": 60_000, "why": "ruling"}, "no ruling gave"),
        ("clock_adjusted", {"seats": [0], "ms": 60_000, "why": "carried_over"}, "no ruling gave"),
        ("resigned", {"seat": 0, "why": "disqualified"}, "did not disqualify"),
    ],
)
def test_a_favour_that_the_log_does_not_show(type, data, words):
    cup = duel()
    match = cup.open("m-1-1").add(type, by="director", **data).play()
    caught(cup.result(match).finish().bundle(), "m-1-1", 4, words)


def test_a_racer_who_came_is_written_down_as_absent():
    cup = BundleBuilder(4, "bugrace", rounds=1).start().pair().publish()
    entrants = list(cup.tournament.tables[0].players)
    first = cup.open("m-1-1", absent=[0]).add("ended", 120_000, places=[4, 1, 1, 1], reason="forfeit", next="m-next")
    cup.add("table_replaced", **source(first.events[-2]), next="m-next", absent=entrants[:2])
    cup.result(cup.open("m-next", follows="m-1-1").play()).finish()
    caught(cup.bundle(), "m-1-1", first.seq_of("ended"), "`absent`")


def test_two_histories_of_a_match_in_one_bundle():
    other = BundleBuilder().finish().matches["m-1-1"]
    caught(CUP.bundle((CUP.records() | {"m-1-1": other.record()}).values()), "m-1-1", 1, "different histories")


def test_a_whole_other_history_is_caught_only_by_a_receipt():
    other = BundleBuilder().finish().sign().bundle()
    assert checked(other).flaw is None
    receipts = CUP.matches["m-2-1"].receipts(4)
    caught(other, "m-2-1", 4, "another history", receipts=receipts)
    assert checked(CUP.bundle(), receipts=receipts).receipts == set(receipts)


def test_a_ruling_cut_from_both_is_caught_only_by_a_receipt():
    cup = duel().finish()
    before, ruling = cup.bundle(), cup.rule("m-1-1", "annul").matches["m-1-1"].events[-1]
    assert checked(before).flaw is None
    caught(before, "m-1-1", ruling.seq, "leaves it out", receipts=[HOST.receipt(ruling)])
