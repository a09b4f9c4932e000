"""A run: one bug walking through a hand of cards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from fairtable_bugrace.rules.action import Plan
from fairtable_bugrace.rules.bug import BODY, Bug
from fairtable_bugrace.rules.card import LEGS_OF, without
from fairtable_rules.interface import Illegal, Json


class Stride(NamedTuple):
    """One card, and the steps taken with it."""

    card: str
    steps: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.card}:{','.join(self.steps) or '-'}"


class Run(NamedTuple):
    start: Bug
    strides: tuple[Stride, ...]
    end: Bug
    unplayed: tuple[str, ...] = ()

    @classmethod
    def walk(cls, start: Bug, hand: tuple[str, ...], plan: Plan) -> Run:
        """Follow a plan, which need not name the whole hand."""
        bug, unplayed, strides = start, hand, []
        for card, steps in plan.cards:
            if card not in unplayed:
                raise _not_in_hand(card, hand)
            unplayed = without(unplayed, card)
            stride = Stride(card, _play_out(bug, card) if steps is None else steps)
            bug = _take(bug, stride)
            strides.append(stride)
        return cls(start, tuple(strides), bug, unplayed)

    @classmethod
    def stand_still(cls, bug: Bug, hand: tuple[str, ...]) -> Run:
        return cls(bug, tuple(Stride(card, ()) for card in hand), bug)

    def next_steps(self) -> list[str]:
        """The steps that could be added to the last card."""
        return _open_steps(self.end, *self.strides[-1]) if self.strides else []

    def effects(self, seat: int) -> list[Json]:
        effects: list[Json] = []
        bug = self.start
        for card, steps in self.strides:
            effects.append({"type": "card_played", "seat": seat, "card": card})
            for part in steps:
                bug = bug.step(part)
                effects.append({"type": "stepped", "seat": seat, "part": part, "to": bug.at(part), "bug": str(bug)})
        return effects

    def __str__(self) -> str:
        return " ".join(["run", *map(str, self.strides)])


def _open_steps(bug: Bug, card: str, taken: Sequence[str]) -> list[str]:
    unused = (leg for leg in LEGS_OF[card] if leg not in taken)
    return [part for part in (BODY, *unused) if bug.can_step(part)]


def _play_out(bug: Bug, card: str) -> tuple[str, ...]:
    steps: list[str] = []
    while parts := _open_steps(bug, card, steps):
        steps.append(parts[0])
        bug = bug.step(parts[0])
    return tuple(steps)


def _take(bug: Bug, stride: Stride) -> Bug:
    card, steps = stride
    for index, part in enumerate(steps):
        if part != BODY and part not in LEGS_OF[card]:
            raise Illegal(
                f"{part} is not on the card {card}; step one of its legs or the body",
                "not_on_card",
                part=part,
                card=card,
            )
        if part != BODY and part in steps[:index]:
            raise Illegal(
                f"{part} is already used on {card}; a card steps each of its legs once",
                "already_used",
                part=part,
                card=card,
            )
        bug = bug.step(part)
    return bug


def _not_in_hand(card: str, hand: tuple[str, ...]) -> Illegal:
    cause = "is played more often than you hold it" if card in hand else "is not in your hand"
    cards = " ".join(hand)
    return Illegal(f"{card} {cause}; you hold {cards}", "not_in_hand", card=card, cards=cards)
