"""The Bug Race bots' share of first places. Run it alone with `python -m tools.bench.race_strength`."""

import random
import statistics
import time
from collections.abc import Callable, Sequence
from functools import cache
from itertools import permutations

from fairtable_ai.registry import ai_for
from fairtable_bugrace.rules.action import Plan
from fairtable_bugrace.rules.bug import Bug
from fairtable_bugrace.rules.run import Run
from fairtable_rules import Decide, Json, Over, rules_for

Player = Callable[[Sequence[Json], int], str]

RACES, TARGET = 2000, 0.30
LADDER_RACES = 400
SECONDS = 0.02


def measure() -> None:
    share = _report("hard against three greedy players, expert", house("hard"), greedy, 4, "expert", RACES)
    print(f"  target {TARGET:.0%}: {'met' if share >= TARGET else 'MISSED'}")
    _report("hard against three who break ties by card size", house("hard"), greedy_by_size, 4, "expert", LADDER_RACES)
    for mode in ("family", "expert"):
        for upper, lower in (("hard", "medium"), ("medium", "easy")):
            _report(f"{upper} against {lower}, {mode}", house(upper), house(lower), 2, mode, LADDER_RACES)


def house(level: str, seconds: float = SECONDS) -> Player:
    return lambda frames, seed: ai_for("bugrace").choose(frames, level, seconds, seed)


def greedy_by_size(frames: Sequence[Json], seed: int) -> str:
    """A stronger reading of greedy: of cards that give equal steps, the one with more legs."""
    return greedy(frames, seed, tie_break=len)


def greedy(frames: Sequence[Json], seed: int, tie_break: Callable[[str], int] = lambda action: 0) -> str:
    """Keeps and orders cards for the most leg steps this round, by the rules' own moves. Ties fall by lot."""
    frame = frames[-1]
    body, *legs = map(int, frame["view"]["bugs"][frame["you"]].replace(",", " ").split())

    def reach(order: Sequence[str]) -> int:
        bug = Bug(body, tuple(legs))
        for card in order:
            bug = _played_out(bug, card)
        return sum(bug.legs)

    def steps(action: str) -> int:
        verb, *cards = action.split()
        return max(map(reach, permutations(frame["view"]["hand"] + cards))) if verb == "keep" else reach(cards)

    legal: list[str] = random.Random(seed).sample(frame["legal"], len(frame["legal"]))
    return max(legal, key=lambda action: (steps(action), tie_break(action)))


@cache
def _played_out(bug: Bug, card: str) -> Bug:
    return Run.walk(bug, (card,), Plan(((card, None),))).end


def race(players: Sequence[Player], options: Json, seed: int) -> tuple[int, ...]:
    """Each player is shown its own seat's view at each of its decisions, and nothing else."""
    rules, dealer, rng = rules_for("bugrace"), random.Random(seed), random.Random(f"players {seed}")
    state = rules.start(len(players), options)
    seen: list[list[Json]] = [[] for _ in players]
    while not isinstance(awaited := rules.awaiting(state), Over):
        if not isinstance(awaited, Decide):
            state = rules.deal(state, dealer.sample(awaited.cards, len(awaited.cards)))
            continue
        seat = awaited.seats[0]
        frame = {"options": options, "you": seat, "view": rules.view(state, seat), "legal": rules.legal(state, seat)}
        seen[seat].append(frame)
        state = rules.play(state, seat, players[seat](seen[seat], rng.getrandbits(32))).state
    return awaited.places


def shares(player: Player, rival: Player, seats: int, options: Json, seeds: range) -> list[float]:
    """Of first place in each race, with the player's seat rotating."""
    won = []
    for seed in seeds:
        own = seed % seats
        places = race([player if seat == own else rival for seat in range(seats)], options, seed)
        won.append((places[own] == 1) / places.count(1))
    return won


def _report(what: str, player: Player, rival: Player, seats: int, mode: str, races: int) -> float:
    started = time.process_time()
    won = shares(player, rival, seats, {"mode": mode}, range(races))
    share, margin = statistics.mean(won), 1.96 * statistics.stdev(won) / races**0.5
    print(
        f"Bug Race, {what}: {share:.1%} of first places in {races:,} races of {seats} "
        f"(95% interval {share - margin:.1%} to {share + margin:.1%}; {time.process_time() - started:.0f} s)",
        flush=True,
    )
    return share


if __name__ == "__main__":
    measure()
