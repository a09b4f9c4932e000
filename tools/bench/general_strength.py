"""The general computer player against random moves. Run it alone with `python -m tools.bench.general_strength`."""

import asyncio
import random
import sys

from fairtable_ai import general
from fairtable_ai.registry import LEVELS
from fairtable_cli.commands.duel import interval
from fairtable_cli.duels.game import DuelGame
from fairtable_cli.duels.players import DuelBot
from fairtable_rules import games, rules_for
from tools.bench.report import row

GAMES, SECONDS = 40, 0.05


def measure(names: list[str] | None = None) -> None:
    print(f"The general player against random moves: {GAMES} games a level, {SECONDS} s a move")
    row("game", *LEVELS)
    for game in names or games():
        row(game, *(asyncio.run(_share_of_wins(game, level)) for level in LEVELS))


async def _share_of_wins(game: str, level: str) -> str:
    rules, score = rules_for(game), 0.0
    seats, options = min(rules.seat_counts), next(iter(rules.modes.values()))
    rivals = [DuelBot("random", lambda frames, seed: random.Random(seed).choice(frames[-1]["legal"]))] * (seats - 1)
    player = DuelBot(level, lambda frames, seed: general.choose(frames, level, SECONDS, seed))
    for number in range(GAMES):
        deal, own = divmod(number, seats)
        places = await DuelGame(rules, options, [*rivals[:own], player, *rivals[own:]], number, f"{deal}").play()
        score += (places[own] == 1) / places.count(1)
    low, high = interval(score, GAMES)
    return f"{score / GAMES:.0%} ({low:.0%} to {high:.0%})"


if __name__ == "__main__":
    measure(sys.argv[1:])
