"""The notation of the two actions: `keep CARD` and `run CARD[:STEPS] …`."""

from __future__ import annotations

from typing import NamedTuple

from fairtable_bugrace.rules.bug import BODY, LEGS
from fairtable_bugrace.rules.card import read_card
from fairtable_rules.interface import Unreadable
from fairtable_rules.messages import quoted, shown


class Keep(NamedTuple):
    card: str


class Plan(NamedTuple):
    """Cards in the order of play, each with its steps, or with None to be played out."""

    cards: tuple[tuple[str, tuple[str, ...] | None], ...]


def read_action(text: object) -> Keep | Plan:
    match text.split() if isinstance(text, str) else []:
        case [verb, card] if verb.upper() == "KEEP":
            return Keep(read_card(card))
        case [verb, *cards] if verb.upper() == "RUN":
            return Plan(tuple(_read_card_and_steps(card) for card in cards))
    raise Unreadable(
        f'{quoted(text)} is not an action; write "keep L1R2" or "run L1R1:L1,R1 L2L3"',
        "unreadable_action",
        text=shown(text),
    )


def _read_card_and_steps(text: str) -> tuple[str, tuple[str, ...] | None]:
    name, colon, steps = text.partition(":")
    card = read_card(name)
    if not colon:
        return card, None
    return card, () if steps == "-" else tuple(_read_step(step) for step in steps.split(","))


def _read_step(text: str) -> str:
    part = text.upper()
    if part == BODY or part in LEGS:
        return part
    raise Unreadable(
        f"{quoted(text)} is not a step; write legs such as L1, or B for the body, "
        "with commas between them, or - for none",
        "unreadable_step",
        text=shown(text),
    )
