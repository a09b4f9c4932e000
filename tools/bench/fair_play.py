"""How well the fair-play figures tell bots apart. Run it alone with `python -m tools.bench.fair_play`."""

import random
import statistics
import time
from collections.abc import Callable, Sequence
from itertools import chain, product

from fairtable_api.disputes.fair_play import Estimate
from fairtable_boop.ai import assess, warm_up
from fairtable_bots.analysis import EXPLORING_SECONDS
from fairtable_bots.fair_play.estimates import OPENING_MOVES, agreement, mean_given_away, share
from fairtable_bots.house_players import THINKING_SECONDS
from tools.bench.boop_strength import RULES, SECONDS, Player, house
from tools.bench.report import row

Losses = list[float]
"""What each counted move gave away."""
Alarm = Callable[[Losses], bool]

FOR_THRESHOLDS, COUNTED, SEVERAL = 80, 200, 5
AT_FULL_TIME = {"hard": (THINKING_SECONDS, 12), "helped": (EXPLORING_SECONDS, 25)}
"""The site's own thinking times, and a number of games. They cost too much for the whole sample."""
FALSE_ALARMS = 0.05
PAIRS = (("hard", "medium"), ("hard", "helped"), ("helped", "medium"))


def _least_agreement(losses: Losses) -> float:
    """The low end of its interval, or two good moves in a short game would raise an alarm."""
    return (found.low or 0) if (found := agreement(losses)) else 0


def _less_given_away(losses: Losses) -> float:
    return -statistics.fmean(losses) if losses else -1


# More is stronger play. A game with no counted move raises no alarm.
FIGURES = {"agreement": _least_agreement, "given away": _less_given_away}


def measure(for_thresholds: int = FOR_THRESHOLDS, counted: int = COUNTED) -> None:
    warm_up()
    rng, kinds = random.Random(2), ("medium", "helped", "hard")
    earlier = {kind: games_of(kind, SECONDS, for_thresholds, rng) for kind in kinds[:2]}
    games = {kind: games_of(kind, SECONDS, counted, rng) for kind in kinds}
    print(f"Fair play, against `medium`: thresholds from {for_thresholds} games a bot, counted on {counted} others")
    row("bot", "moves counted a game", "agreement", "given away", "one game's intervals that hold those")
    for kind in kinds:
        _describe(kind, games[kind])
    row("suspect, innocent, games, figure", "threshold", "false alarms", "misses")
    alarms: dict[tuple[str, int, str], Alarm] = {}
    for (suspect, innocent), size, (name, figure) in product(PAIRS, (1, SEVERAL), FIGURES.items()):
        threshold = threshold_for(earlier[innocent], size, figure)
        alarm = alarms[innocent, size, name] = _above(threshold, figure)
        false_alarms = _rate([alarm(losses) for losses in _in_sets(games[innocent], size)])
        misses = _rate([not alarm(losses) for losses in _in_sets(games[suspect], size)])
        row(f"{suspect}, {innocent}, {size}, {name}", f"{abs(threshold):.1%}", false_alarms, misses)
    print("At the site's own thinking times, with the thresholds against `medium` for one game")
    for kind, (seconds, count) in AT_FULL_TIME.items():
        _describe(f"{kind}, {seconds} s", slow := games_of(kind, seconds, min(count, counted), rng))
        for name in FIGURES:
            row(f"  misses by {name}", _rate([not alarms["medium", 1, name](losses) for losses in slow]))
    print(f"  {time.process_time():.0f} s of processor time")


def games_of(kind: str, seconds: float, count: int, rng: random.Random) -> list[Losses]:
    medium, hard = house("medium", 0), house("hard", seconds)
    in_turn = {"medium": [medium], "helped": [medium, medium, hard], "hard": [hard]}[kind]
    return [_play(in_turn, medium, number % 2, rng) for number in range(count)]


def threshold_for(innocent: Sequence[Losses], size: int, figure: Callable[[Losses], float]) -> float:
    rng = random.Random(1)
    values = sorted(figure([*chain(*rng.sample(innocent, size))]) for _ in range(2000))
    return values[round(len(values) * (1 - FALSE_ALARMS))]


def _play(in_turn: Sequence[Player], rival: Player, seat: int, rng: random.Random) -> Losses:
    game, turns = RULES.start(2, {}), []
    while not game.over:
        mover = game.position.mover
        player = in_turn[game.moves // 2 % len(in_turn)] if mover == seat else rival
        move = player.move(game, rng.getrandbits(32))
        if mover == seat and game.moves >= OPENING_MOVES:
            turns.append((str(game.position), move, game.max_moves - game.moves))
        game = RULES.play(game, mover, move).state
    return [lost for lost in assess(turns) if lost is not None]


def _above(threshold: float, figure: Callable[[Losses], float]) -> Alarm:
    return lambda losses: figure(losses) > threshold


def _in_sets(games: Sequence[Losses], size: int) -> list[Losses]:
    """No game is in two sets, so that the sets are independent."""
    return [[*chain(*games[start : start + size])] for start in range(0, len(games) - size + 1, size)]


def _describe(name: str, games: Sequence[Losses]) -> None:
    moves, cells, held = [*chain(*games)], [], []
    for figure in agreement, mean_given_away:
        whole = figure(moves)
        assert whole
        cells.append(_written(whole))
        ends = [(one.low, one.high) for one in map(figure, games) if one]
        inside = [low <= whole.value <= high for low, high in ends if low is not None and high is not None]
        held.append(f"{sum(inside) / len(inside):.0%}")
    row(name, f"{len(moves) / len(games):.1f}", *cells, " and ".join(held))


def _rate(outcomes: Sequence[bool]) -> str:
    rate = share(sum(outcomes), len(outcomes))
    assert rate
    return f"{sum(outcomes)}/{len(outcomes)}: {_written(rate)}"


def _written(estimate: Estimate) -> str:
    return f"{estimate.value:.1%} ({estimate.low:.1%} to {estimate.high:.1%})"


if __name__ == "__main__":
    measure()
