"""`fairtable duel`: two bots play each other, with no server."""

import argparse
import asyncio
import math
import random
import sys
from typing import Any

from fairtable_ai.registry import LEVELS
from fairtable_cli.duels.game import DuelGame
from fairtable_cli.duels.players import USAGE, load_bot
from fairtable_cli.failure import Failure
from fairtable_cli.output.format import counted
from fairtable_cli.output.printing import say
from fairtable_rules import Json, Rules, RulesError, games, rules_for
from fairtable_rules.messages import either
from fairtable_rules.registry import without_version

MAX_GAMES, MAX_SECONDS = 1_000_000, 60
_Z = 1.96


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=" or ".join(games()))
    bots = f"{', '.join(LEVELS)}, random, FILE.py:FUNCTION or MODULE:FUNCTION"
    parser.add_argument("first", metavar="FIRST", help=bots)
    parser.add_argument("second", metavar="SECOND", help="likewise; it takes all the other seats")
    parser.add_argument("--seats", type=int, metavar="N", help="at the table (default 2, or the game's fewest)")
    parser.add_argument("--games", type=int, default=100, metavar="N", help="how many to play (default 100)")
    parser.add_argument(
        "--seconds", type=float, default=0.05, metavar="S", help="for a house bot's move (default 0.05)"
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="for the deals and the bots' random choices (default 0)"
    )
    parser.add_argument("--mode", metavar="M", help="one of the game's modes (default: its first)")
    parser.epilog = (
        "A function takes a fairtable_client.Frame and returns an action, and may be async. It runs in this process, "
        "with no clock. Exit status: 1 if a bot crashes or moves illegally, 2 if the duel cannot start."
    )


def run(arguments: argparse.Namespace) -> int:
    rules, options = _table(arguments)
    seats = _seats(rules, arguments.seats)
    # For bots that use the `random` module.
    random.seed(arguments.seed)
    game = without_version(rules.id)
    # Each seat has a bot of its own, so that none remembers another's hand.
    first, *others = (
        load_bot(name, game, arguments.seconds) for name in [arguments.first] + [arguments.second] * (seats - 1)
    )
    points: list[float] = []
    distinct: set[int] = set()

    async def play() -> None:
        for number in range(arguments.games):
            deal, own = divmod(number, seats)
            seated = [*others[:own], first, *others[own:]]
            duel = DuelGame(rules, options, seated, number + 1, f"{arguments.seed} {deal}")
            places = await duel.play()
            points.append((places[own] == 1) / places.count(1))
            distinct.add(hash((own, frozenset(duel.moves))))
            _progress(f"{sum(points):g} to {len(points) - sum(points):g} after {len(points)} of {arguments.games}")
            # Ctrl-C cancels a task only where it waits.
            await asyncio.sleep(0)

    try:
        asyncio.run(play())
    finally:
        _progress("")
        if points:
            say(*_score(rules.title, first.name, others[0].name, seats, points, len(distinct)))
    return 0


def interval(score: float, games: int) -> tuple[float, float]:
    """Wilson's, which stays honest at 0 and 100%. Draws make it a little wider than it need be."""
    middle = (score + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * math.sqrt(score * (games - score) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0.0, middle - margin), min(1.0, middle + margin)


def _table(arguments: argparse.Namespace) -> tuple[Rules[Any], Json]:
    try:
        rules = rules_for(arguments.game)
    except RulesError as error:
        raise Failure(str(error), USAGE) from None
    if (mode := arguments.mode or next(iter(rules.modes))) not in rules.modes:
        raise Failure(f'{rules.title} has no mode "{mode}"; choose {" or ".join(rules.modes)}', USAGE)
    if not 1 <= arguments.games <= MAX_GAMES:
        raise Failure(f"--games must be from 1 to {MAX_GAMES:,}", USAGE)
    if not 0 < arguments.seconds <= MAX_SECONDS:
        raise Failure(f"--seconds must be above 0 and at most {MAX_SECONDS}", USAGE)
    return rules, rules.modes[mode]


def _seats(rules: Rules[Any], asked: int | None) -> int:
    if not (counts := sorted(count for count in rules.seat_counts if count > 1)):
        raise Failure(f"{rules.title} is played alone", USAGE)
    if asked is not None and asked not in counts:
        raise Failure(f"--seats must be {either([*map(str, counts)])} for {rules.title}", USAGE)
    return asked or counts[0]


def _progress(line: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{line:60}\r", end="", file=sys.stderr, flush=True)


def _score(title: str, first: str, second: str, seats: int, points: list[float], distinct: int) -> list[str]:
    score, played, even = sum(points), len(points), 1 / seats
    low, high = interval(score, played)
    verdict = f"{first if low > even else second} is stronger."
    if low <= even <= high:
        verdict = "Too close to call; play more games."
    if distinct <= played // 2:
        verdict = (
            f"Only {counted(distinct, 'game')} differed, so do not trust the interval: the bots repeat themselves."
        )
    return [
        f"{title}, {counted(played, 'game')}: {first} {round(score, 2):.10g}, {second} {round(played - score, 2):.10g}",
        f"{first} won {points.count(1)}, drew {sum(0 < point < 1 for point in points)} and lost {points.count(0)}",
        f"Score {score / played:.1%}, 95% confidence interval {low:.1%} to {high:.1%}"
        + (f"; an even share of {seats} seats is {even:.1%}" if seats > 2 else ""),
        verdict,
    ]
