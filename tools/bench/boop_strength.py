"""The boop. bots against plain tree search and each other. Run it alone with `python -m tools.bench.boop_strength`."""

import random
import time
from collections import Counter
from dataclasses import dataclass
from typing import Protocol

from fairtable_boop.ai import choose, warm_up
from fairtable_boop.ai.notation import board_of, written
from fairtable_boop.rules import Boop
from fairtable_boop.rules.state import Game
from tools.bench.boop_baseline import MonteCarlo

GAMES, TARGET = 100, 97
# Of processor time, so that a busy machine favours neither side.
SECONDS = 0.02
LADDER_SECONDS = 0.005
RULES = Boop()


class Strategy(Protocol):
    def __call__(self, game: Game, seed: int, /) -> str: ...


@dataclass
class Player:
    name: str
    think: Strategy
    moves: int = 0
    seconds: float = 0

    def move(self, game: Game, seed: int) -> str:
        started = time.process_time()
        move = self.think(game, seed)
        self.moves += 1
        self.seconds += time.process_time() - started
        return move


def house(level: str, seconds: float) -> Player:
    return Player(level, lambda game, seed: choose([{"view": game.view()}], level, seconds, seed, time.process_time))


def chance() -> Player:
    return Player("random moves", lambda game, seed: random.Random(seed).choice(game.position.moves()))


def monte_carlo(tree: MonteCarlo, seconds: float) -> Player:
    def think(game: Game, seed: int) -> str:
        return written(tree.choose(board_of(game.position), game.max_moves - game.moves, seconds, seed))

    # Compiling is not thinking.
    think(RULES.start(2, {}), 0)
    tree.playouts = tree.turns = 0
    return Player("plain tree search", think)


def measure() -> None:
    warm_up()
    tree = MonteCarlo()
    hard, plain = house("hard", SECONDS), monte_carlo(tree, SECONDS)
    won = duel(hard, plain, GAMES)
    print(
        f"  {1000 * hard.seconds / hard.moves:.1f} ms a move against {1000 * plain.seconds / plain.moves:.1f} ms"
        f" and {tree.playouts // tree.turns:,} playouts (target {TARGET} wins: {'met' if won >= TARGET else 'MISSED'})"
    )
    # A baseline that could not beat chance would prove nothing.
    duel(plain, chance(), 10)
    duel(house("hard", LADDER_SECONDS), house("medium", 0), GAMES)
    duel(house("medium", 0), house("easy", 0), GAMES)
    duel(house("easy", 0), chance(), GAMES)


def duel(one: Player, other: Player, games: int) -> int:
    """Colours alternate, and the platform's own rules referee. Returns the first player's wins."""
    rng, results = random.Random(1), Counter[int]()
    for number in range(games):
        game, seat = RULES.start(2, {}), number % 2
        while not game.over:
            mover = game.position.mover
            game = RULES.play(game, mover, (one if mover == seat else other).move(game, rng.getrandbits(32))).state
        results[game.over.places[1 - seat] - game.over.places[seat]] += 1
    print(f"boop., {one.name} against {other.name}: {results[1]} won, {results[0]} drawn, {results[-1]} lost")
    return results[1]


if __name__ == "__main__":
    measure()
