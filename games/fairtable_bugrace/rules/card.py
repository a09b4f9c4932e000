"""A card names two, three or four legs. It is held as its notation, `L1L3R2`."""

from itertools import combinations

from fairtable_bugrace.rules.bug import LEGS
from fairtable_rules.interface import Unreadable
from fairtable_rules.messages import quoted, shown

LEGS_OF = {"".join(legs): legs for size in (2, 3, 4) for legs in combinations(LEGS, size)}

DEFAULT_DECK = tuple(sorted([*LEGS_OF, *(card for card, legs in LEGS_OF.items() if len(legs) == 3)]))


def read_card(text: object) -> str:
    if isinstance(text, str) and (card := text.strip().upper()) in LEGS_OF:
        return card
    raise Unreadable(
        f"{quoted(text)} is not a card; join two to four legs in the order {' '.join(LEGS)}, as in L1L3R2",
        "unreadable_card",
        text=shown(text),
    )


def without(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    """One copy fewer: a deck may hold a card twice."""
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


def together(*heaps: tuple[str, ...]) -> tuple[str, ...]:
    """Sorted, so that nothing remembers the order in which the cards came."""
    return tuple(sorted(card for heap in heaps for card in heap))
