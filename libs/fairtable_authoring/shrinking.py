"""Looks for a shorter game that breaks the same check."""

import random
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations, islice

from fairtable_authoring.examination import Examiner, Player
from fairtable_authoring.guard import OutOfTime
from fairtable_authoring.job import Call, Script
from fairtable_authoring.playthrough import Playthrough, deciding
from fairtable_authoring.report import Fault
from fairtable_rules import Shuffle

_NEW_GAMES = 100
_MOST_CUTS = 600


def shortest(examiner: Examiner, fault: Fault, checks: Collection[str]) -> Fault:
    """Stops when nothing that it tries is shorter, or the guard's time is up."""
    with suppress(OutOfTime):
        while (script := fault.script) and script.calls:
            for play in _shorter_games(script, examiner.seed):
                found = examiner.examine(script, play, checks)[1]
                if (
                    found
                    and found.check == fault.check
                    and found.script
                    and len(found.script.calls) < len(script.calls)
                ):
                    fault = found
                    break
            else:
                break
    return fault


def _shorter_games(script: Script, seed: int) -> Iterator[Player]:
    for calls in islice(_cuts(script.calls), _MOST_CUTS):
        yield partial(_follow_loosely, calls)
    dice = random.Random(f"{seed} {len(script.calls)}")
    for number in range(_NEW_GAMES):
        mishaps = 0.2 * (number % 2)
        yield partial(
            Playthrough.play_on, dice=dice, most=len(script.calls) - 1, time_outs=mishaps, resignations=mishaps
        )


def _cuts(calls: tuple[Call, ...]) -> Iterator[tuple[Call, ...]]:
    """The calls without some stretch of them, the longest first; then without any two, as a move of each seat."""
    for size in sorted({len(calls) >> halvings for halvings in range(len(calls).bit_length())} | {1, 2}, reverse=True):
        for start in range(0, len(calls) - size + 1, size if size > 2 else 1):
            yield calls[:start] + calls[start + size :]
    for i, j in combinations(range(len(calls)), 2):
        yield calls[:i] + calls[i + 1 : j] + calls[j + 1 :]


def _follow_loosely(calls: tuple[Call, ...], game: Playthrough) -> None:
    """A move passes to whoever's turn it now is, a shuffle that is missing is made, and what cannot be done is not."""
    for call in calls:
        if isinstance(awaiting := game.awaited[-1], Shuffle) and not game.allows(call):
            game.make(("deal", list(awaiting.cards)))
        seats = deciding(game.awaited[-1]) if call[0] in ("play", "time_out") else ()
        versions = [call, *((call[0], seat, *call[2:]) for seat in seats)]
        if fitting := next((version for version in versions if game.allows(version)), None):
            game.make(fitting)
