import random
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from fairtable_ai.registry import LEVELS
from fairtable_bugrace.ai import chances, choose
from fairtable_bugrace.ai.move_tables import AFTER, CARDS, LEGS, numbered, stance_of
from fairtable_bugrace.ai.seen_cards import SeenCards
from fairtable_bugrace.ai.simulation import play_rounds
from fairtable_bugrace.rules.action import Plan
from fairtable_bugrace.rules.bug import BODY, Bug
from fairtable_bugrace.rules.bug import LEGS as LEG_NAMES
from fairtable_bugrace.rules.run import Run
from fairtable_rules import Decide, Over, rules_for
from tools.bench.race_strength import greedy, house, race, shares

RULES = rules_for("bugrace")
NAMES = list(CARDS)


def frame_of(state, seat, options):
    legal = [] if seat is None else RULES.legal(state, seat)
    return {"options": options, "you": seat, "view": RULES.view(state, seat), "legal": legal}


def decisions(seats, options, seed, resigning=False):
    """A race at random: the state, a seat that must act, and every frame that it has been sent."""
    rng, state, seen = random.Random(seed), RULES.start(seats, options), [[] for _ in range(seats)]
    while not isinstance(awaited := RULES.awaiting(state), Over):
        for seat in range(seats):
            seen[seat].append(frame_of(state, seat, options))
        if not isinstance(awaited, Decide):
            state = RULES.deal(state, rng.sample(awaited.cards, len(awaited.cards)))
        elif resigning and rng.random() < 0.03:
            state = RULES.resign(state, rng.choice(state.racing)).state
        else:
            seat = rng.choice(awaited.seats)
            yield state, seat, seen[seat]
            state = RULES.play(state, seat, rng.choice(RULES.legal(state, seat))).state


def standing(*bugs, options=None, **view):
    public = frame_of(RULES.start(len(bugs), options or {}), None, options or {})
    return public | {"view": public["view"] | {"bugs": list(bugs)} | view}


def test_the_tables_play_every_card_from_every_shape_as_the_rules_do():
    rng, bug, shapes = random.Random(1), Bug(), set()
    while len(shapes) < 100:
        bug = bug.step(rng.choice([part for part in (BODY, *LEG_NAMES) if bug.can_step(part)]))
        if bug.body > 100:
            bug = Bug()
        if (stance := stance_of(bug)) % 100 not in shapes:
            shapes.add(stance % 100)
            assert LEGS[stance] == sum(bug.legs)
            for card, number in CARDS.items():
                assert AFTER[stance, number] == stance_of(Run.walk(bug, (card,), Plan(((card, None),))).end)


@pytest.mark.parametrize("mode", RULES.modes)
@pytest.mark.parametrize("seats", RULES.seat_counts)
def test_a_compiled_round_ends_where_the_rules_end_it(seats, mode):
    rng, state = random.Random(seats), RULES.start(seats, {"mode": mode, "track": 100})
    for _ in range(8):
        if state.phase == "shuffle":
            state = RULES.deal(state, rng.sample(state.played, len(state.played)))
        size, direction = state.table.pack_size, -1 if state.passing == "right" else 1
        packs, starts = [racer.pack for racer in state.racers], [stance_of(racer.bug) for racer in state.racers]
        slots = [rng.sample(range(size), size) for _ in packs]
        forced = np.array(
            [[slots[(seat - direction * pick) % seats][pick] for pick in range(size)] for seat in range(seats)]
        )
        for pick in range(size - 1):
            for seat in range(seats):
                state = RULES.play(
                    state, seat, f"keep {packs[(seat - direction * pick) % seats][forced[seat, pick]]}"
                ).state
        tables = AFTER, np.tile(LEGS, (seats, 1)), np.zeros((seats, len(CARDS)))
        deals = np.array([[numbered(pack) for pack in packs]])
        (ends,), _ = play_rounds(*tables, np.array([starts]), deals, np.full_like(forced, -1), forced, direction)
        for seat, (bug, _, hand, *_) in enumerate(state.racers):
            runs = [Run.walk(bug, hand, Plan(tuple((card, None) for card in order))) for order in permutations(hand)]
            assert LEGS[ends[seat]] == max(sum(run.end.legs) for run in runs)
            state = RULES.play(state, seat, next(str(run) for run in runs if stance_of(run.end) == ends[seat])).state


@pytest.mark.parametrize("mode", RULES.modes)
@pytest.mark.parametrize("seats", RULES.seat_counts)
def test_imagined_deals_hold_no_card_that_was_played_since_the_shuffle(seats, mode):
    for state, _, frames in decisions(seats, {"mode": mode, "track": 12}, seed=seats):
        unplayed = Counter(state.table.deck) - Counter(state.played)
        seen_cards = SeenCards(frames, state.table.deck, state.table.pack_size)
        for deal in seen_cards.sample_deals(3, np.random.default_rng(1)):
            assert Counter(NAMES[card] for card in deal.flat) <= unplayed


def test_the_cards_left_at_a_shuffle_are_known_to_go_to_the_first_seats():
    left = checked = None
    for state, seat, frames in decisions(4, {"mode": "expert", "track": 20, "max_rounds": 5}, seed=1):
        left = Counter(state.pile) if state.round == 4 else left
        if state.round == 5 and seat == 3 and not state.racers[3].hand:
            for deal in SeenCards(frames, state.table.deck, 4).sample_deals(20, np.random.default_rng(1)):
                assert Counter(NAMES[card] for card in deal[0]) <= left <= Counter(NAMES[c] for c in deal[:2].flat)
                checked = True
    assert checked


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"mode": "expert"},
        {"mode": "expert", "track": 1},
        {"track": 100, "max_rounds": 4},
        {"mode": "expert", "max_rounds": 1},
        {"mode": "expert", "max_rounds": 3, "deck": ["l1r1"] * 15 + [" L1L2R3"]},
        {"mode": "expert", "track": 30, "deck": NAMES[-19:]},
    ],
)
@pytest.mark.parametrize("seats", RULES.seat_counts)
def test_every_level_plays_legally_at_any_table_even_with_frames_missing(seats, options):
    for number, (state, seat, frames) in enumerate(decisions(seats, options, seed=seats, resigning=True)):
        for level in LEVELS:
            assert choose(frames[-(number % 9) :], level, 0, number) in RULES.legal(state, seat)
        odds = chances(frame_of(state, None, options), 0.01)
        assert sum(odds) == pytest.approx(1)
        assert min(odds) >= 0
        assert not any(odds[retired] for retired in state.retired)


def test_the_longest_track_can_be_run_to_its_end():
    assert 1 in race([house("hard", 0)] * 2, {"mode": "expert", "track": 100, "max_rounds": 200}, seed=1)


def test_a_seed_gives_the_same_move_again():
    for _, _, frames in decisions(3, {"mode": "expert", "max_rounds": 1}, seed=1):
        assert choose(frames, "hard", 0.002, 7) == choose(frames, "hard", 0.002, 7)


def test_medium_is_the_greedy_player():
    options = {"mode": "expert"}
    for number, (state, seat, frames) in enumerate(decisions(2, options, seed=5)):
        if state.phase == "run":
            actions = choose(frames, "medium", 0, number), greedy(frames, number)
            ends = [RULES.preview(state, seat, action).view["bugs"][seat] for action in actions]
            assert len({sum(map(int, end.replace(",", " ").split()[1:])) for end in ends}) == 1


@pytest.mark.parametrize(("upper", "lower"), [("hard", "medium"), ("medium", "easy")])
def test_each_level_beats_the_one_below(upper, lower):
    assert sum(shares(house(upper, 0), house(lower), 2, {"mode": "expert"}, range(5000, 5040))) > 24


def test_chances_are_even_at_the_start_and_follow_the_lead():
    assert chances(standing(*["1 3,2,1 3,2,1"] * 4), 0.01) == pytest.approx([0.25] * 4)
    behind, ahead = chances(standing("3 4,3,2 4,3,2", "4 5,4,3 5,4,3"), 0.01)
    assert behind < ahead < chances(standing("3 4,3,2 4,3,2", "9 10,9,8 10,9,8"), 0.01)[1]
    assert chances(standing("3 4,3,2 4,3,2", "4 5,4,3 5,4,3", phase="over"), 0.01) is None
