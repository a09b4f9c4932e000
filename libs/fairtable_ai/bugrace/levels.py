"""The three levels, and the chances shown to spectators."""

import random
from collections.abc import Sequence
from itertools import permutations

import numpy as np

from fairtable_ai.bugrace.move_tables import AFTER, CARDS, LEGS, SECTIONS, SIZES, Floats, Ints, read_stance, walked
from fairtable_ai.bugrace.seen_cards import Memory
from fairtable_ai.bugrace.simulation import play_rounds
from fairtable_ai.bugrace.win_chances import Judge
from fairtable_rules import rules_for
from fairtable_rules.interface import Json

DEALS_A_SECOND, FEWEST_DEALS, MOST_DEALS = 20_000, 32, 2_000
"""Counted rather than timed, so that a seed gives the same move on any machine."""
_LIKING = 0.6
"""For each leg on a card: one that cannot step yet may do so after the cards still to come."""
_FINISHING = 4.0


def choose(frames: Sequence[Json], level: str, seconds: float, seed: int) -> str:
    frame = frames[-1]
    legal: list[str] = list(frame["legal"])
    random.Random(seed).shuffle(legal)
    if len(legal) == 1 or (level == "easy" and frame["view"]["phase"] == "draft"):
        return legal[0]
    if level != "hard":
        return max(legal, key=lambda action: _most_steps(frame, action))
    deals = min(MOST_DEALS, max(FEWEST_DEALS, int(seconds * DEALS_A_SECOND)))
    return _likeliest_to_win(frames, legal, deals, seed)


def chances(frame: Json, seconds: float) -> list[float] | None:
    view = frame.get("view")
    if not view or view["phase"] == "over":
        return None
    judge = Judge(frame)
    shares = [
        float(judge.share(judge.starts[None], seat, closing=False)[0]) if seat in judge.racing else 0.0
        for seat in range(len(judge.starts))
    ]
    return [share / sum(shares) for share in shares]


def warm_up() -> None:
    """Compiles the search, or loads it, and forecasts the usual deck."""
    rules = rules_for("bugrace")
    for options in rules.modes.values():
        race = rules.start(2, options)
        race = rules.deal(race, race.played)
        frame = {"options": options, "you": 0, "view": rules.view(race, 0), "legal": rules.legal(race, 0)}
        choose([frame], "hard", 0, 0)


def _most_steps(frame: Json, action: str) -> float:
    view, (verb, *cards) = frame["view"], action.split()
    stance = read_stance(view["bugs"][frame["you"]])
    orders = permutations(view["hand"] + cards) if verb == "keep" else [tuple(cards)]
    return max(LEGS.item(walked(stance, order)) for order in orders)


def _likeliest_to_win(frames: Sequence[Json], legal: list[str], count: int, seed: int) -> str:
    """Tries every action against the same imagined deals. A card kept is also one that the neighbours never get."""
    seat, judge = frames[-1]["you"], Judge(frames[-1])
    memory, seats = Memory(frames, judge.deck, judge.size), len(judge.starts)
    deals, starts = memory.imagine(count, np.random.default_rng(abs(seed))), np.tile(judge.starts, (count, 1))
    worth, liking = np.tile(LEGS, (seats, 1)), np.zeros((seats, len(CARDS)))
    worth[seat, judge.line :] += _FINISHING
    if not judge.last_round:
        worth[seat, : judge.line] += np.tile(judge.forecast.promise, SECTIONS)[: judge.line]
    liking[seat] = _LIKING * SIZES
    for retired in set(range(seats)) - set(judge.racing):
        liking[retired] = [-100 * sorted(CARDS).index(card) for card in CARDS]

    def merit(ends: Ints, likelihood: Floats) -> float:
        # When the race is as good as won or lost, getting further still earns a better place.
        shares = judge.share(ends, seat, judge.last_round) + 1e-4 * worth[seat, ends[:, seat]]
        return float(np.average(shares, weights=likelihood))

    def keeping(action: str) -> float:
        memory.told[seat, memory.pick] = memory.slots()[CARDS[action.split()[1]]]
        return merit(*play_rounds(AFTER, worth, liking, starts, deals, memory.safe, memory.told, memory.way))

    if frames[-1]["view"]["phase"] == "draft":
        return max(legal, key=keeping)
    runs = {walked(int(judge.starts[seat]), action.split()[1:]): action for action in legal}
    ends, likelihood = play_rounds(AFTER, worth, liking, starts, deals, memory.safe, memory.told, memory.way)

    def running(end: int) -> float:
        ends[:, seat] = end
        return merit(ends, likelihood)

    return runs[max(sorted(runs, key=lambda end: -worth[seat, end])[:4], key=running)]
