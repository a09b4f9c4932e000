"""Two simple ways to play, from nothing but what a seat is shown."""

import random

from fairtable_client import Client, Frame
from fairtable_rules import Over, rules_for


def boop_move(frame: Frame, rng: random.Random) -> str:
    """Wins if it can, and otherwise gathers cats and keeps them together."""
    rules, seat = rules_for(frame.rules), frame.to_act[0]
    state = rules.start(2, {"position": frame.view["position"]})

    def score(move: str) -> float:
        after = rules.play(state, seat, move).state
        if isinstance(rules.awaiting(after), Over):
            return float("inf")
        return _score(rules.view(after, None)["position"], seat) + rng.random()

    return max(frame.legal, key=score)


def _score(position: str, seat: int) -> int:
    bed, _, *pools = position.split()
    own = {
        (x, y): 3 if piece.isupper() else 1
        for y, rank in enumerate(bed.split("/"))
        for x, piece in enumerate(rank)
        if piece.lower() == "og"[seat]
    }
    beside = ((1, 0), (0, 1), (1, 1), (1, -1))
    pairs = sum(weight * own.get((x + dx, y + dy), 0) for (x, y), weight in own.items() for dx, dy in beside)
    cats = int(pools[seat].split(",")[1]) + list(own.values()).count(3)
    return 10 * cats + 2 * sum(own.values()) + pairs


async def race_choice(client: Client, frame: Frame) -> str:
    """Keeps the card with the most legs, and runs in the order that makes the most steps."""
    if frame.view["phase"] == "draft":
        return max(frame.legal, key=len)
    previews = {run: await client.preview(frame.id, run) for run in frame.legal}
    return max(previews, key=lambda run: sum(effect["type"] == "stepped" for effect in previews[run].effects))
