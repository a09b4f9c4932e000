"""What the table options settle before the race."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from fairtable_bugrace.rules.card import DEFAULT_DECK, read_card
from fairtable_rules.interface import Illegal
from fairtable_rules.options import check_names, choice, count, wrong_type

PACK_SIZE = {"family": 2, "expert": 4}
_LARGEST_DECK = 500


class RaceOptions(NamedTuple):
    mode: str
    track: int
    max_rounds: int
    deck: tuple[str, ...]

    @property
    def pack_size(self) -> int:
        return PACK_SIZE[self.mode]


def read_table(seats: int, options: Mapping[str, Any]) -> RaceOptions:
    check_names(options, ("deck", "max_rounds", "mode", "track"))
    mode = choice(options, "mode", tuple(PACK_SIZE))
    return RaceOptions(
        mode,
        count(options, "track", default=9, most=100),
        count(options, "max_rounds", default=60, most=200),
        _read_deck(options.get("deck", DEFAULT_DECK), whole_deal=seats * PACK_SIZE[mode]),
    )


def _read_deck(cards: object, whole_deal: int) -> tuple[str, ...]:
    if not isinstance(cards, list | tuple):
        raise wrong_type("deck", cards, 'a list of cards such as ["L1R1", "L2L3R2"]')
    if not whole_deal <= len(cards) <= _LARGEST_DECK:
        raise Illegal(
            f"the deck must hold from {whole_deal} cards (one whole deal) to {_LARGEST_DECK}, not {len(cards)}",
            "deck_size",
            count=str(len(cards)),
            least=str(whole_deal),
            most=str(_LARGEST_DECK),
        )
    return tuple(sorted(read_card(card) for card in cards))


Table = RaceOptions
"""Its earlier name, kept for programs that use it."""
