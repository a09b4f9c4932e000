"""A game with hidden hands, a pile and simultaneous choices, for two or three seats.

Each seat is dealt three cards. In each of three tricks all choose a card face down, and the highest takes the trick.
No card's name is a word of the site, so a test can search any page or frame for it.
"""

from typing import NamedTuple

from fairtable_rules import ALL, Json, Shuffle, SimpleGame, Turn, Viewer, ranked
from fairtable_rules.layout import Card, Cards, Counters, Layout

_ANIMALS = ("gnat", "wasp", "newt", "toad", "vole", "stoat", "otter", "lynx", "wolf", "moose", "bison", "rhino")
DECK = tuple(f"{rank:02}-{animal}" for rank, animal in enumerate(_ANIMALS, 1))
HAND = 3


class Position(NamedTuple):
    hands: tuple[tuple[str, ...], ...]
    chosen: tuple[str, ...]
    tricks: tuple[int, ...]
    pile: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()


def put(values, seat, value):
    return (*values[:seat], value, *values[seat + 1 :])


class PlainHighCard(SimpleGame[Position]):
    """Rules and nothing else."""

    id = "plain-high-card/1"
    title = "Plain High Card"
    seat_counts = (2, 3)
    chance = True
    secrets = True

    def setup(self, seats: int, options: Json) -> Position:
        return Position(hands=((),) * seats, chosen=("",) * seats, tricks=(0,) * seats)

    def turn(self, position: Position) -> Turn:
        if not position.pile:
            return Shuffle(DECK)
        if not any(position.hands):
            return ranked(position.tricks)
        return tuple(seat for seat, card in enumerate(position.chosen) if not card)

    def shuffled(self, position: Position, cards: tuple[str, ...]) -> Position:
        seats = len(position.hands)
        hands = tuple(tuple(sorted(cards[seat * HAND : (seat + 1) * HAND])) for seat in range(seats))
        return position._replace(hands=hands, pile=cards[seats * HAND :])

    def moves(self, position: Position, seat: int) -> tuple[str, ...]:
        return position.hands[seat]

    def move(self, position: Position, seat: int, move: str) -> Position:
        hands = put(position.hands, seat, tuple(card for card in position.hands[seat] if card != move))
        chosen = put(position.chosen, seat, move)
        if not all(chosen):
            return position._replace(hands=hands, chosen=chosen)
        winner = chosen.index(max(chosen))
        tricks = put(position.tricks, winner, position.tricks[winner] + 1)
        return Position(hands, ("",) * len(hands), tricks, position.pile, shown=chosen)

    def show(self, position: Position, viewer: Viewer) -> Json:
        public = {
            "tricks": list(position.tricks),
            "cards_held": [len(hand) for hand in position.hands],
            "has_chosen": [bool(card) for card in position.chosen],
            "last_trick": list(position.shown),
            "pile": len(position.pile),
        }
        if viewer is None:
            return public
        if viewer is ALL:
            return public | {"hands": [list(hand) for hand in position.hands], "choices": list(position.chosen)}
        return public | {"seat": viewer, "hand": list(position.hands[viewer]), "choice": position.chosen[viewer]}


class HighCard(PlainHighCard):
    id = "high-card/1"
    title = "High Card"

    def layout(self, view: Json) -> Layout:
        seats = range(len(view["tricks"]))
        hands = dict(enumerate(view.get("hands", ())))
        choices = dict(enumerate(view.get("choices", ())))
        if "seat" in view:
            hands[view["seat"]], choices[view["seat"]] = view["hand"], view["choice"]

        def hand(seat):
            if seat not in hands:
                return Cards([Card()] * view["cards_held"][seat], "Hand", seat=seat)
            return Cards([Card(card, click=card) for card in hands[seat]], "Hand", seat=seat)

        return [
            Counters.by_seat(view["tricks"], "Tricks"),
            Cards([Card()] * view["pile"], "Pile", stacked=True),
            Cards([Card(card, seat=seat) for seat, card in enumerate(view["last_trick"])], "Last trick"),
            Cards([Card(choices.get(seat), seat=seat) for seat in seats if view["has_chosen"][seat]], "Chosen"),
            *map(hand, seats),
        ]
