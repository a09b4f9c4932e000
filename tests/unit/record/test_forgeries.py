"""The host is the forger: every record here has a perfect chain and a seal made with the true key."""

import pytest

from fairtable_record import verify
from tests.support.record_builder import BANK, HOST, PER_MOVE, SECRET, RecordBuilder, boop, race


def caught(record, seq, words):
    fault = verify(record, HOST.public).fault
    assert fault, "the forgery passed"
    assert (fault.seq, words in fault.why) == (seq, True), fault


def caught_adding(builder, words, type, after=100, **data):
    caught(builder.forged_with(type, after, **data), len(builder.events) + 1, words)


def test_the_forgers_tools_leave_no_mark_of_their_own():
    assert verify(race().forged_at(1, note="chained afresh"), HOST.public).sound


def test_an_illegal_move():
    match = boop()
    caught(match.forged_at(5, action=match.events[3].data["action"]), 5, "is taken")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seat": 1}, "not seat 1's turn"),
        ({"seat": -2}, "no seat -2"),
        ({"seat": False}, "whole number"),
        ({"step": 7}, "step 7"),
        ({"by": "host"}, "player or clock"),
        ({"action": "kc3", "sent": "kd4"}, "the rules give 'kd4'"),
        ({"action": "KC3"}, "the rules give 'kc3'"),
    ],
)
def test_a_move_that_is_not_what_it_seems(change, words):
    caught(boop().forged_at(4, **change), 4, words)


def test_keeping_a_card_from_anothers_pack():
    match = RecordBuilder("bugrace")
    card = match.events[-1].data["cards"][-1]
    caught_adding(match, "the rules refuse", "acted", seat=0, step=match.match.step, action=f"keep {card}", by="player")


@pytest.mark.parametrize("nth", [0, 1])
def test_a_stacked_deck(nth):
    match = race()
    seq = match.seq_of("shuffled", nth)
    cards = match.events[seq - 1].data["cards"]
    caught(match.forged_at(seq, cards=cards[1:] + cards[:1]), seq, "stacked")


def test_a_card_slipped_into_the_deck():
    match = race()
    caught(match.forged_at(6, cards=[*match.events[5].data["cards"], "L1R1"]), 6, "not the cards")


def test_a_second_shuffle_for_a_better_deal():
    match = RecordBuilder("bugrace")
    caught_adding(match, "no shuffle is due", "shuffled", **match.events[-1].data)


def test_swapped_nonces():
    match = race()
    drafts = match.drafts()
    drafts[1]["data"]["nonce"], drafts[2]["data"]["nonce"] = "n1", "n0"
    caught(match.forged(drafts), match.seq_of("shuffled"), "stacked")


def test_a_commitment_swapped_after_players_saw_it():
    caught(race().forged_at(1, commitment="0" * 64), 2, "another commitment")


def test_a_wrong_secret():
    match = race()
    caught(match.forged_at(len(match.events), secret=SECRET[::-1].hex()), len(match.events), "not the secret")


@pytest.mark.parametrize("change", [{"places": [1, 2]}, {"places": None}, {"reason": "time"}, {"reason": "ruling"}])
def test_a_wrong_result(change):
    match = RecordBuilder().play(4).resign(0)
    caught(match.forged_at(len(match.events), **change), len(match.events), "the result is written as")


@pytest.mark.parametrize("ending", [{"places": [1, 2], "reason": "rules"}, {"places": None, "reason": "abandoned"}])
def test_an_end_in_the_middle_of_play(ending):
    caught_adding(RecordBuilder().play(4), "it goes on", "ended", **ending)


def test_a_time_out_with_time_left():
    caught_adding(RecordBuilder(clock=BANK), "still had 1 ms", "timed_out", 299_999, seat=0)


def test_a_time_out_with_no_clock():
    caught_adding(RecordBuilder(), "no clock", "timed_out", 10**9, seat=0)


def test_a_move_after_the_flag():
    caught_adding(RecordBuilder(clock=BANK), "had run out", "acted", 300_000, seat=0, step=0, action="kc3", by="player")


@pytest.mark.parametrize("type", ["resigned", "paused"])
def test_a_fallen_flag_that_is_passed_over(type):
    caught_adding(RecordBuilder(clock=BANK), "must be written first", type, 300_000, seat=1, by="player", why="none")


def test_the_clock_choosing_a_better_card():
    match = RecordBuilder("bugrace", clock=PER_MOVE)
    action = match.match.terms.rules.legal(match.match.state, 0)[-1]
    caught_adding(match, "the rules give", "acted", 30_000, seat=0, step=match.match.step, action=action, by="clock")


def test_retiring_a_racer_at_the_first_time_out():
    caught_adding(RecordBuilder("bugrace", clock=PER_MOVE), "do not put it out", "timed_out", 30_000, seat=0)


def test_picking_the_winner_by_the_order_of_flags():
    match = RecordBuilder("bugrace", clock=PER_MOVE).flag().flag().flag().flag()
    caught_adding(match, "seat 0 ran out of time before seat 1", "timed_out", 30_000, seat=1)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"ms": 60_000}, "exactly its length"),
        ({"seats": [1]}, "exactly its length"),
        ({"seats": [0, 0]}, "exactly its length"),
        ({"from": 0}, "does not lie between"),
        ({"to": 2**50}, "does not lie between"),
        ({"ms": -5000, "why": "penalty"}, "only be added"),
    ],
)
def test_a_false_outage(change, words):
    caught(RecordBuilder(clock=BANK).outage(5000).resign().forged_at(4, **change), 4, words)


def test_one_outage_given_back_twice():
    match = RecordBuilder(clock=BANK).outage(5000)
    caught_adding(match, "does not lie between", "clock_adjusted", **match.events[-1].data)


def test_a_forfeit_before_the_deadline():
    match = RecordBuilder(seated=1, reserved=["p0", "p1"], seating=1000)
    caught_adding(match, "the result is written as", "ended", 899, places=[1, 2], reason="forfeit")


@pytest.mark.parametrize(
    ("player", "after", "words"), [("p1", 900, "had closed"), ("p9", 1, "someone else"), ("p0", 1, "already seated")]
)
def test_a_seat_that_could_not_be_taken(player, after, words):
    match = RecordBuilder(seated=1, reserved=["p0", "p1"], seating=1000)
    caught_adding(match, words, "seated", after, seat=1, player=player, name="Late", nonce="")


@pytest.mark.parametrize("type", ["bribed", "created"])
def test_an_unknown_type(type):
    caught_adding(RecordBuilder().play(2), "not known", type)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 2}, "format 2"),
        ({"rules": "boop"}, "version"),
        ({"rules": "chess/1"}, "the game chess is not installed"),
        ({"seats": 10**9}, "players"),
        ({"seating": -1}, "negative"),
    ],
)
def test_settings_that_no_table_has(change, words):
    caught(boop().forged_at(1, **change), 1, words)


@pytest.mark.parametrize(("game", "words"), [(boop, "no `ended`"), (race, "not revealed")])
def test_a_missing_ending(game, words):
    match = game()
    caught(match.forged(match.drafts()[:-1]), len(match.events) - 1, words)


def test_a_secret_revealed_during_play():
    caught_adding(RecordBuilder("bugrace").play(2), "after the end", "revealed", secret=SECRET.hex())


def test_play_after_the_secret_is_out():
    match = race()
    caught_adding(match, "cannot follow the end", "acted", **match.events[6].data)
