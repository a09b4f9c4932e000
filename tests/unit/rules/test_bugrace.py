from collections import Counter

import pytest

from fairtable_rules import RESIGNED, TIMED_OUT, Decide, Over, Shuffle, Unreadable
from tests.unit.rules.helpers import RACE, all_act, holding, race, refused

START = "1 3,2,1 3,2,1"
# Distinct cards, in the order in which they sort.
CARDS = sorted(set(RACE.awaiting(RACE.start(2, {})).cards))


def long_race(seats, **options):
    return race(" ".join(CARDS), seats, **options)


def seen(state, field, seat=None):
    return RACE.view(state, seat)[field]


def bug_after(hand, run):
    return RACE.preview(holding(hand, hand), 0, run).view["bugs"][0]


def test_the_race_opens_with_a_shuffle_of_seventy_cards():
    copies = Counter(RACE.awaiting(RACE.start(2, {})).cards)
    legs_and_copies = Counter((len(card) // 2, count) for card, count in copies.items())
    assert legs_and_copies == {(2, 1): 15, (3, 2): 20, (4, 1): 15}


def test_the_defaults():
    view = RACE.view(RACE.start(3, {}), None)
    assert (view["mode"], view["track"], view["max_rounds"], view["bugs"]) == ("family", 9, 60, [START] * 3)


@pytest.mark.parametrize(("mode", "size"), [("family", 2), ("expert", 4)])
def test_packs_are_dealt_whole_from_the_top_seat_zero_first(mode, size):
    state = long_race(2, mode=mode)
    assert [seen(state, "pack", seat) for seat in (0, 1)] == [CARDS[:size], CARDS[size : 2 * size]]
    assert seen(state, "pile") == 50 - 2 * size
    assert RACE.awaiting(state) == Decide((0, 1), 0)


def test_the_step_rises_only_when_everyone_has_chosen():
    state = RACE.play(long_race(3), 1, f"keep {CARDS[2]}").state
    assert RACE.awaiting(state) == Decide((0, 2), 0)
    assert (seen(state, "chosen"), seen(state, "kept", 1), RACE.legal(state, 1)) == ([1], CARDS[2], [])
    with refused("already_chosen"):
        RACE.play(state, 1, f"keep {CARDS[3]}")
    assert RACE.awaiting(all_act(state)) == Decide((0, 1, 2), 1)


def test_packs_pass_left_in_odd_rounds_and_right_in_even_ones():
    first = all_act(long_race(3))
    assert (seen(first, "passing"), seen(first, "hand", 1)) == ("left", [CARDS[1], CARDS[2]])
    second = all_act(all_act(first))
    assert (seen(second, "passing"), seen(second, "hand", 1)) == ("right", [CARDS[8], CARDS[11]])


def test_experts_keep_three_times_and_take_the_last_card():
    state = long_race(2, mode="expert")
    for cards_in_pack in 4, 3, 2:
        assert len(seen(state, "pack", 0)) == cards_in_pack
        state = all_act(state)
    assert seen(state, "phase") == "run"
    assert seen(state, "hand", 0) == [CARDS[0], CARDS[2], CARDS[5], CARDS[7]]
    assert len(RACE.legal(state, 0)) == 24


def test_legal_runs_are_the_distinct_orders_of_the_hand():
    state = holding("L1R1 L2R2", "L3R3 L3R3")
    assert RACE.legal(state, 0) == ["run L1R1 L2R2", "run L2R2 L1R1"]
    assert RACE.legal(state, 1) == ["run L3R3 L3R3"]


def test_a_card_steps_its_legs_and_the_body_steps_freely():
    assert bug_after("L1R1 L1L2L3", "run L1R1:R1,B,L1 L1L2L3:L2,L3,L1") == "2 5,3,2 4,2,1"


def test_a_card_without_steps_is_played_out_body_first():
    played = RACE.play(holding("L1L2L3 R1R2R3", "L1R1 L1R1"), 0, "run L1L2L3 R1R2R3")
    assert played.action == "run L1L2L3:B,L1,L2,L3 R1R2R3:R1,R2,R3,B"


def test_a_step_that_is_not_taken_is_lost():
    played = RACE.play(holding("L2L3 L1R1", "L1R1 L1R1"), 0, "run L2L3:- L1R1")
    assert played.action == "run L2L3:- L1R1:B,L1,R1"


@pytest.mark.parametrize(
    ("run", "reason", "params"),
    [
        ("run L1L2:L1 L1R1:L1", "would_detach", {"part": "L1"}),
        ("run L1L2:B,B L1R1", "body_would_detach", {"part": "B", "leg": "L3"}),
        ("run L1L2:L2 L1R1", "would_tangle", {"part": "L2", "leg": "L1"}),
        ("run L1L2:R1 L1R1", "not_on_card", {"part": "R1", "card": "L1L2"}),
        ("run L1L2:B,L1,L1 L1R1", "already_used", {"part": "L1", "card": "L1L2"}),
        ("run L1L2 L3R3", "not_in_hand", {"card": "L3R3"}),
        ("run L1L2 L1L2", "not_in_hand", {"card": "L1L2"}),
        ("run L1L2", "cards_unplayed", {"cards": "L1R1"}),
        ("keep L1L2", "must_run", {}),
    ],
)
def test_a_refused_run_says_which_part_and_why(run, reason, params):
    with refused(reason, **params):
        RACE.play(holding("L1L2 L1R1", "L1L2 L1R1"), 0, run)


def test_a_refused_keep_says_why():
    with refused("not_in_pack", card="R2R3"):
        RACE.play(long_race(2), 0, "keep R2R3")
    with refused("must_keep"):
        RACE.play(long_race(2), 0, f"run {CARDS[0]} {CARDS[1]}")
    with refused("shuffling"):
        RACE.play(RACE.start(2, {}), 0, "keep R2R3")


def test_input_is_tolerant_of_case_and_spaces():
    played = RACE.play(holding("L1L2 L1R1", "L1L2 L1R1"), 0, "  RUN  l1r1:b,l1   l1L2:- ")
    assert played.action == "run L1R1:B,L1 L1L2:-"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "unreadable_action"),
        ("keep", "unreadable_action"),
        ("keep L1L2 L1R1", "unreadable_action"),
        ("run L1", "unreadable_card"),
        ("run R1L1", "unreadable_card"),
        ("run L1R1:", "unreadable_step"),
        ("run L1R1:L4", "unreadable_step"),
        ("run L1R1:-,L1", "unreadable_step"),
    ],
)
def test_text_outside_the_notation_is_unreadable(text, reason):
    with refused(reason, Unreadable):
        RACE.play(holding("L1L2 L1R1", "L1L2 L1R1"), 0, text)


def test_the_last_run_reveals_every_run_step_by_step():
    state = RACE.play(holding("L1L2 L1R1", "L1R1 L3R3"), 1, "run L3R3:- L1R1:R1").state
    played = RACE.play(state, 0, "run L1R1:B L1L2:-")
    runs, bugs = ["run L1R1:B L1L2:-", "run L3R3:- L1R1:R1"], ["2 3,2,1 3,2,1", "1 3,2,1 4,2,1"]
    assert played.effects == [
        {"type": "chosen", "seat": 0},
        {"type": "ran", "seat": 0, "round": 1, "action": runs[0], "from": START, "to": bugs[0]},
        {"type": "card_played", "seat": 0, "card": "L1R1"},
        {"type": "stepped", "seat": 0, "part": "B", "to": 2, "bug": bugs[0]},
        {"type": "card_played", "seat": 0, "card": "L1L2"},
        {"type": "ran", "seat": 1, "round": 1, "action": runs[1], "from": START, "to": bugs[1]},
        {"type": "card_played", "seat": 1, "card": "L3R3"},
        {"type": "card_played", "seat": 1, "card": "L1R1"},
        {"type": "stepped", "seat": 1, "part": "R1", "to": 4, "bug": bugs[1]},
    ]
    assert (seen(played.state, "runs"), seen(played.state, "bugs")) == (runs, bugs)


def test_played_cards_are_shuffled_and_go_under_what_is_left():
    state = all_act(all_act(race("L3R3 L2R2 L1R1 L1L2 R2R3")))
    assert RACE.awaiting(state) == Shuffle(("L1L2", "L1R1", "L2R2", "L3R3"))
    state = RACE.deal(state, ["L2R2", "L3R3", "L1L2", "L1R1"])
    assert [seen(state, "pack", seat) for seat in (0, 1)] == [["L2R2", "R2R3"], ["L1L2", "L3R3"]]
    assert RACE.awaiting(state) == Decide((0, 1), 2)


def test_a_deal_takes_exactly_the_cards_that_were_asked_for():
    with refused("wrong_cards"):
        RACE.deal(RACE.start(2, {}), CARDS)
    with refused("no_shuffle"):
        RACE.deal(long_race(2), [])


def test_a_finished_bug_ranks_above_one_whose_legs_got_further():
    state = holding("L1L2 R1R2", "L1L2 R1R2", track=1)
    state = all_act(state, "run L1L2:L1,L2 R1R2:R1,R2", "run L1L2:B R1R2:-")
    assert RACE.awaiting(state) == Over((2, 1))
    assert (seen(state, "finished"), RACE.awaiting(state).reason) == ([1], "rules")


def test_a_body_on_the_last_section_has_not_finished():
    state = all_act(holding("L1L2 R1R2", "L1L2 R1R2", track=2))
    assert (seen(state, "bugs")[0], seen(state, "round")) == ("2 4,3,1 4,3,1", 2)


def test_the_round_is_completed_and_a_bug_may_run_on_past_the_line():
    state = RACE.play(holding("L1L2 R1R2", "L1L2L3 R1R2R3", track=1), 0, "run L1L2 R1R2").state
    assert RACE.awaiting(state) == Decide((1,), 1)
    state = all_act(state)
    assert (seen(state, "bugs")[1], RACE.awaiting(state)) == ("3 4,3,2 4,3,2", Over((2, 1)))


def test_after_max_rounds_bugs_rank_by_their_legs_and_equals_share_a_place():
    state = holding(*["L1L2 R1R2"] * 3, max_rounds=1)
    state = all_act(state, "run L1L2:L1 R1R2:-", "run L1L2:B R1R2:-", "run L1L2:- R1R2:R1")
    assert RACE.awaiting(state) == Over((1, 3, 1))


def test_the_clock_plays_the_first_legal_action():
    assert RACE.time_out(race("R2R3 L1R1 L1L2 L1L2"), 0).action == "keep L1R1"
    assert RACE.time_out(holding("R1R2 L1L2", "L1R1 L1R1"), 0).action == "run L1L2:B,L1,L2 R1R2:R1,R2"


def late(state, times):
    for _ in range(times):
        state = all_act(RACE.time_out(state, 0).state)
    return state


def test_the_third_time_out_running_retires_the_seat():
    played = RACE.time_out(late(long_race(2), 2), 0)
    over = RACE.awaiting(played.state)
    assert (played.action, over.places, over.reason) == (TIMED_OUT, (2, 1), "time")


def test_an_action_of_ones_own_clears_the_time_outs():
    state = late(all_act(late(long_race(2), 2)), 2)
    assert (seen(state, "retired"), seen(state, "time_outs", 0)) == ([], 2)


def test_a_retired_seat_keeps_its_first_card_and_stands_still():
    played = RACE.resign(race("L3R3 L1R1 L1L2 L1L2 R1R2 R1R2", 3), 0)
    assert (played.action, RACE.awaiting(played.state)) == (RESIGNED, Decide((1, 2), 0))
    state = all_act(played.state)
    assert seen(state, "hand", 1) == ["L1L2", "L3R3"]
    state = all_act(state)
    assert (seen(state, "bugs")[0], seen(state, "runs")[0]) == (START, "run L1R1:- R1R2:-")
    assert len(RACE.awaiting(state).cards) == 6
    with refused("retired"):
        RACE.resign(state, 0)


def test_a_card_kept_before_retiring_stays_kept():
    state = RACE.play(race("L3R3 L1R1 L1L2 L1L2 R1R2 R1R2", 3), 0, "keep L3R3").state
    assert seen(all_act(RACE.resign(state, 0).state), "hand", 1) == ["L1L2", "L1R1"]


def test_a_run_not_yet_revealed_is_void_on_retiring():
    state = RACE.play(holding(*["L1L2 R1R2"] * 3), 0, "run L1L2 R1R2").state
    assert seen(all_act(RACE.resign(state, 0).state), "bugs")[0] == START


def test_a_seat_may_resign_while_a_shuffle_is_awaited():
    state = RACE.resign(RACE.start(3, {}), 1).state
    assert RACE.awaiting(RACE.deal(state, RACE.awaiting(state).cards)) == Decide((0, 2), 0)


def test_the_race_ends_with_one_seat_left_and_later_retirements_rank_higher():
    state = long_race(4)
    for seat in 2, 0, 3:
        state = RACE.resign(state, seat).state
    over = RACE.awaiting(state)
    assert (over.places, over.reason) == ((3, 1, 4, 2), "resignation")


def test_a_resignation_that_only_closes_the_last_round_is_not_what_ended_the_race():
    state = holding(*["L1L2 R1R2"] * 3, track=1)
    for seat in 0, 1:
        state = RACE.play(state, seat, "run L1L2 R1R2").state
    over = RACE.awaiting(RACE.resign(state, 2).state)
    assert (over.places, over.reason) == ((1, 1, 3), "rules")


@pytest.mark.parametrize(
    ("text", "bug", "card", "steps", "action"),
    [
        ("", START, None, [], None),
        ("run", START, None, [], None),
        ("run L1L2:-", START, "L1L2", ["B", "L1"], None),
        ("run L1L2:L1", "1 4,2,1 3,2,1", "L1L2", ["B", "L2"], None),
        ("run L1L2", "2 4,3,1 3,2,1", "L1L2", [], None),
        ("run L1L2:B R1R2:-", "2 3,2,1 3,2,1", "R1R2", ["R1"], "run L1L2:B R1R2:-"),
    ],
)
def test_a_run_is_previewed_step_by_step(text, bug, card, steps, action):
    preview = RACE.preview(holding("L1L2 R1R2", "L1L2 R1R2"), 1, text)
    assert (preview.view["bugs"], preview.action) == ([START, bug], action)
    assert (preview.effects[-1]["card"], preview.effects[-1]["steps"]) == (card, steps)


def test_a_keep_is_previewed():
    preview = RACE.preview(race("L1R1 L2R2 L3R3 L3R3"), 0, "keep l2r2")
    assert (preview.action, preview.view["pack"], preview.view["hand"]) == ("keep L2R2", ["L1R1"], ["L2R2"])


def test_a_deck_holds_from_one_whole_deal_to_five_hundred_cards():
    assert RACE.awaiting(RACE.start(3, {"mode": "expert", "deck": ["l1r1"] * 12})) == Shuffle(("L1R1",) * 12)
    for size in 11, 501:
        with refused("deck_size", least="12", most="500"):
            RACE.start(3, {"mode": "expert", "deck": ["L1R1"] * size})
    with refused("unreadable_card", Unreadable, text="L9"):
        RACE.start(2, {"deck": ["L1R1", "L1R1", "L1R1", "L9"]})
