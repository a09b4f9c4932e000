"""The rules, with a count of the moves tried and a time by which to stop."""

from collections.abc import Callable
from typing import Any

from fairtable_rules import Played, Rules

LEAST_MOVES_TRIED = 500
"""However short the time. On a small board it is enough to follow the game, take a win and stop one."""


class Thinking:
    def __init__(self, rules: Rules[Any], seconds: float, clock: Callable[[], float]) -> None:
        self.rules, self._clock, self._until, self._tried = rules, clock, clock() + seconds, 0

    def play(self, state: Any, seat: int, action: str) -> Played[Any]:
        self._tried += 1
        return self.rules.play(state, seat, action)

    def time_is_up(self) -> bool:
        return self._tried >= LEAST_MOVES_TRIED and self._clock() >= self._until
