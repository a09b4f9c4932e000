"""The three levels, and the chances shown to spectators."""

import random
from collections.abc import Sequence
from itertools import permutations

import numpy as np

from fairtable_bugrace.ai.move_tables import AFTER, CARDS, LEGS, SECTIONS, SIZES, Floats, Ints, read_stance, walked
from fairtable_bugrace.ai.seen_cards import SeenCards
from fairtable_bugrace.ai.simulation import play_rounds
from fairtable_bugrace.ai.win_chances import WinChances
from fairtable_rules import rules_for
from fairtable_rules.interface import Json

DEALS_PER_SECOND, MIN_DEALS, MAX_DEALS = 20_000, 32, 2_000
"""Counted rather than timed, so that a seed gives the same move on any machine."""
_BONUS_PER_LEG = 0.6
"""For each leg on a card: one that cannot step yet may do so after the cards still to come."""
_FINISH_BONUS = 4.0


def choose(frames: Sequence[Json], level: str, seconds: float, seed: int) -> str:
    frame = frames[-1]
    legal: list[str] = list(frame["legal"])
    random.Random(seed).shuffle(legal)
    if len(legal) == 1 or (level == "easy" and frame["view"]["phase"] == "draft"):
        return legal[0]
    if level != "hard":
        return max(legal, key=lambda action: _most_steps(frame, action))
    deals = min(MAX_DEALS, max(MIN_DEALS, int(seconds * DEALS_PER_SECOND)))
    return _likeliest_to_win(frames, legal, deals, seed)


def chances(frame: Json, seconds: float) -> list[float] | None:
    view = frame.get("view")
    if not view or view["phase"] == "over":
        return None
    odds = WinChances(frame)
    shares = [
        float(odds.share(odds.starts[None], seat, closing=False)[0]) if seat in odds.racing else 0.0
        for seat in range(len(odds.starts))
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
    """Tries every action against the same sampled deals. A card kept is also one that the neighbours never get."""
    seat, odds = frames[-1]["you"], WinChances(frames[-1])
    seen_cards, seats = SeenCards(frames, odds.deck, odds.size), len(odds.starts)
    deals, starts = seen_cards.sample_deals(count, np.random.default_rng(abs(seed))), np.tile(odds.starts, (count, 1))
    worth, card_bonus = np.tile(LEGS, (seats, 1)), np.zeros((seats, len(CARDS)))
    worth[seat, odds.line :] += _FINISH_BONUS
    if not odds.last_round:
        worth[seat, : odds.line] += np.tile(odds.forecast.later_steps, SECTIONS)[: odds.line]
    card_bonus[seat] = _BONUS_PER_LEG * SIZES
    for retired in set(range(seats)) - set(odds.racing):
        card_bonus[retired] = [-100 * sorted(CARDS).index(card) for card in CARDS]

    def score(ends: Ints, likelihood: Floats) -> float:
        # When the race is as good as won or lost, getting further still earns a better place.
        shares = odds.share(ends, seat, odds.last_round) + 1e-4 * worth[seat, ends[:, seat]]
        return float(np.average(shares, weights=likelihood))

    def keeping(action: str) -> float:
        seen_cards.forced[seat, seen_cards.pick] = seen_cards.slots()[CARDS[action.split()[1]]]
        return score(
            *play_rounds(
                AFTER, worth, card_bonus, starts, deals, seen_cards.safe, seen_cards.forced, seen_cards.direction
            )
        )

    if frames[-1]["view"]["phase"] == "draft":
        return max(legal, key=keeping)
    runs = {walked(int(odds.starts[seat]), action.split()[1:]): action for action in legal}
    ends, likelihood = play_rounds(
        AFTER, worth, card_bonus, starts, deals, seen_cards.safe, seen_cards.forced, seen_cards.direction
    )

    def running(end: int) -> float:
        ends[:, seat] = end
        return score(ends, likelihood)

    return runs[max(sorted(runs, key=lambda end: -worth[seat, end])[:4], key=running)]
