"""Whole games and perft counts of boop."""

from typing import Any

from fairtable_rules import Decide, Json, Over, rules_for
from tools.conformance.mismatch import expect, play

RULES = rules_for("boop/1")


def check_game(row: Json) -> None:
    state = RULES.start(2, {})
    turns = zip(row["moves"], row["positions"], row["legal_counts"], strict=True)
    for step, (move, position, legal_count) in enumerate(turns):
        seat, where = step % 2, f"move {step + 1}"
        expect(f"{where}, turn", RULES.awaiting(state), Decide((seat,), step))
        legal = RULES.legal(state, seat)
        expect(f"{where}, legal moves", len(legal), legal_count)
        state = play(RULES, state, seat, move, where).state
        expect(f"{where}, {move} is listed", move in legal, True)
        expect(f"{where}, position", RULES.view(state, None)["position"], position)
    expect("result", RULES.awaiting(state), Over({0: (1, 2), 1: (2, 1), None: (1, 1)}[row["winner"]]))


def check_perft(row: Json) -> None:
    state = RULES.start(2, {"position": row["position"]})
    expect(f"perft {row['depth']} of {row['position']}", perft(state, row["depth"]), row["nodes"])


def perft(state: Any, depth: int) -> int:
    """The number of move sequences of exactly this length."""
    if depth == 0:
        return 1
    awaiting = RULES.awaiting(state)
    if not isinstance(awaiting, Decide):
        return 0
    (seat,) = awaiting.seats
    moves = RULES.legal(state, seat)
    if depth == 1:
        return len(moves)
    return sum(perft(RULES.play(state, seat, move).state, depth - 1) for move in moves)
