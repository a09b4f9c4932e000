"""Plays one game, and puts it through the checks."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from fairtable_authoring.checks import (
    bad_input,
    ending,
    first_deal,
    json_values,
    leaving,
    purity,
    replay,
    secrecy,
    steps,
)
from fairtable_authoring.guard import Broken, Guard
from fairtable_authoring.job import Script
from fairtable_authoring.playthrough import Playthrough
from fairtable_authoring.report import Fault

# Purity comes first, because the others trust the states that a playthrough has kept.
_ORDER = (
    ("purity", purity.check),
    ("steps", steps.check),
    ("ending", ending.check),
    ("json", json_values.check),
    ("leaving", leaving.check),
    ("input", bad_input.check),
    ("secrecy", first_deal.check),
    ("secrecy", secrecy.check),
    ("replay", replay.check),
)

Player = Callable[[Playthrough], None]
"""Makes the calls of a game that has just started."""


class Endless(Broken):
    """No short game can show this."""


@dataclass(frozen=True, slots=True)
class Examiner:
    guard: Guard
    seed: int

    def examine(self, table: Script, play: Player, checks: Collection[str]) -> tuple[Playthrough, Fault | None]:
        game, running = Playthrough(self.guard, table.seats, table.options, self.seed), "steps"
        try:
            game.start()
            play(game)
            for name, check in _ORDER:
                if (running := name) in checks:
                    check(game)
        except Broken as broken:
            script = None if isinstance(broken, Endless) else game.script()
            return game, Fault(broken.check or running, broken.why, script, broken.trace)
        return game, None


def following(script: Script) -> Player:
    def play(game: Playthrough) -> None:
        for call in script.calls:
            game.make(call)

    return play
