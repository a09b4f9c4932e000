"""A bug: a body and six legs, which stay attached and untangled."""

from __future__ import annotations

from typing import NamedTuple

from fairtable_rules.interface import Illegal

LEGS = ("L1", "L2", "L3", "R1", "R2", "R3")
BODY = "B"

_INDEX = {leg: index for index, leg in enumerate(LEGS)}
_AHEAD = {"L2": "L1", "L3": "L2", "R2": "R1", "R3": "R2"}
_REACH = 3


class Bug(NamedTuple):
    body: int = 1
    legs: tuple[int, ...] = (3, 2, 1, 3, 2, 1)

    def at(self, part: str) -> int:
        return self.body if part == BODY else self.legs[_INDEX[part]]

    def can_step(self, part: str) -> bool:
        if part == BODY:
            return min(self.legs) >= self.body
        if part in _AHEAD:
            return self.at(part) + 1 < self.at(_AHEAD[part])
        # Only a front leg can run out of reach: the others meet the leg ahead first.
        return self.at(part) < self.body + _REACH

    def step(self, part: str) -> Bug:
        if not self.can_step(part):
            raise self._refusal(part)
        if part == BODY:
            return Bug(self.body + 1, self.legs)
        legs = list(self.legs)
        legs[_INDEX[part]] += 1
        return Bug(self.body, tuple(legs))

    def _refusal(self, part: str) -> Illegal:
        if part == BODY:
            leg = next(leg for leg in LEGS if self.at(leg) < self.body)
            message = f"the body cannot step: {leg} would detach; step {leg} first"
            return Illegal(message, "body_would_detach", part=part, leg=leg)
        if part in _AHEAD:
            leg = _AHEAD[part]
            message = f"{part} cannot step: it would tangle with {leg}; step {leg} first"
            return Illegal(message, "would_tangle", part=part, leg=leg)
        return Illegal(f"{part} cannot step: it would detach; step the body first", "would_detach", part=part)

    def __str__(self) -> str:
        return "{} {},{},{} {},{},{}".format(self.body, *self.legs)
