"""What a commentator would say of a position, or of a move."""

from fairtable_boop.ai.iterative_deepening import Search
from fairtable_boop.ai.notation import board_of, written
from fairtable_boop.rules.move import read_move
from fairtable_boop.rules.position import read_position
from fairtable_boop.rules.turn import Turn
from fairtable_rules.interface import Illegal, Json

# A blunder gives away this much of the chance of winning, or all of a chance that was worth having.
_BLUNDER, _REAL_CHANCE = 0.3, 0.1


def chances(frame: Json, seconds: float) -> list[float]:
    view = frame["view"]
    shares: list[float] = appraise(view["position"], seconds, view["max_moves"] - view["moves"])["chances"]
    return shares


def appraise(position: str, seconds: float, moves_left: int | None = None) -> Json:
    try:
        read = read_position(position)
    except Illegal as refusal:
        if refusal.reason != "already_won":
            raise
        return {"chances": _by_seat(0, float(refusal.params["colour"] == "orange")), "best": None, "win_in": None}
    if moves_left == 0:
        return {"chances": [0.5, 0.5], "best": None, "win_in": None}
    searcher = Search(board_of(read)) if moves_left is None else Search(board_of(read), moves_left)
    best = searcher.best(seconds)
    # Certainty is kept for what has been proved.
    chance = best.chance if best.win_in else min(max(best.chance, 0.01), 0.99)
    return {"chances": _by_seat(read.mover, chance), "best": written(best.move), "win_in": best.win_in}


def remark(position: str, played: str, seconds: float) -> Json | None:
    read, move = read_position(position), read_move(played)
    played = str(Turn.begin(read, move).complete(move))
    searcher = Search(board_of(read))
    best = searcher.best(seconds * 0.7)
    if written(best.move) == played:
        return None
    # At the same depth, since scores swing with whose move comes last.
    own = searcher.score_move(next(move for move in searcher.moves if written(move) == played), best.depth)
    if own.score >= best.score:
        return None
    if best.win_in == 1 or (best.chance == 1 and own.chance < 1):
        return {"kind": "missed_win", "better": written(best.move)}
    if best.chance - own.chance >= (_BLUNDER if own.chance else _REAL_CHANCE):
        return {"kind": "blunder", "better": written(best.move)}
    return None


def _by_seat(seat: int, chance: float) -> list[float]:
    shares = [round(chance, 3), round(1 - round(chance, 3), 3)]
    return shares[::-1] if seat else shares
