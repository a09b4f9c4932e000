"""Fits the boop. AI's weights to games against itself. `python -m tools.bench.boop_weights` rewrites them."""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fairtable_boop.ai import weights
from fairtable_boop.ai.evaluation import features
from fairtable_boop.ai.iterative_deepening import Search
from fairtable_boop.ai.movegen import BED, Board, is_lost, play
from fairtable_boop.ai.notation import board_of
from fairtable_boop.rules.position import Position

GAMES, DEPTH, LONGEST = 2000, 3, 200
# Random moves, at the start and now and then, show it what a poor position looks like.
OPENING, SLIPS = 4, 0.04
RIDGE = 20


def fit() -> None:
    rng = random.Random(1)
    rows, won = zip(*(sample for _ in range(GAMES) for sample in _samples(rng)), strict=True)
    tempo, *fitted = (round(100 * weight) for weight in _regress(np.array(rows, float), np.array(won, float)))
    pairs = zip(fitted[: len(fitted) // 2], fitted[len(fitted) // 2 :], strict=True)
    file = Path(weights.__file__)
    heading = file.read_text().partition("WEIGHTS = ")[0]
    file.write_text(heading + "WEIGHTS = (\n" + "".join(f"    {pair},\n" for pair in pairs) + f")\nTEMPO = {tempo}\n")
    print(f"Fitted to {len(rows):,} positions.")


def _samples(rng: random.Random) -> Iterator[tuple[list[int], bool]]:
    """The boards of one game, each with whether its mover went on to win."""
    board = board_of(Position())
    boards: list[tuple[int, Board]] = []
    for ply in range(LONGEST):
        searcher = Search(board)
        rng.shuffle(searcher.moves)
        best = searcher.best(0.1, DEPTH)
        # The search never asks for the worth of a board with a win in one.
        if best.win_in != 1:
            boards.append((ply, board))
        slips = ply < OPENING or (not best.win_in and rng.random() < SLIPS)
        board = play(board, searcher.moves[0] if slips else best.move)
        if is_lost(board):
            yield from ((_row(seen), (ply - then) % 2 == 0) for then, seen in boards)
            return


def _row(board: Board) -> list[int]:
    free = BED & ~(board[0] | board[1] | board[3] | board[4])
    return [1, *features(*board[:3], free), *(-feature for feature in features(*board[3:], free))]


def _regress(rows: NDArray[np.float64], won: NDArray[np.float64]) -> NDArray[np.float64]:
    """Logistic regression, by Newton's method."""
    fitted = np.zeros(rows.shape[1])
    for _ in range(8):
        chance = 1 / (1 + np.exp(-rows @ fitted))
        curvature = (rows.T * chance * (1 - chance)) @ rows + RIDGE * np.eye(len(fitted))
        fitted += np.linalg.solve(curvature, rows.T @ (won - chance) - RIDGE * fitted)
    return fitted


if __name__ == "__main__":
    fit()
