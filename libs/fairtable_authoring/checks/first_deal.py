"""Who sees each card of a game's first shuffle. This finds a view that shows too much, which twins cannot."""

from itertools import groupby
from typing import Any

from fairtable_authoring.guard import Broken
from fairtable_authoring.playthrough import Playthrough
from fairtable_authoring.quoting import name_of
from fairtable_rules import ALL, Viewer

_SHORTEST_PILE = 4
_LARGEST_DECK = 300


def check(game: Playthrough) -> None:
    at = next((at for at, call in enumerate(game.calls) if call[0] == "deal"), None)
    if at is None or len(cards := game.calls[at][1]) > _LARGEST_DECK:
        return
    game.reached = at + 1
    views = {viewer: game.guard.call("view", game.states[at + 1], viewer) for viewer in game.viewers}

    def noticing(i: int, j: int) -> set[Viewer] | None:
        """Who sees it when the two cards change places. None if the game is the same."""
        order = list(cards)
        order[i], order[j] = order[j], order[i]
        state: Any = game.guard.call("deal", game.states[at], order)
        if state == game.states[at + 1]:
            return None
        return {viewer for viewer, view in views.items() if game.guard.call("view", state, viewer) != view}

    neighbours = {i: noticing(i, i + 1) for i in range(len(cards) - 1) if cards[i] != cards[i + 1]}
    if pile := [j for i, viewers in neighbours.items() if viewers == set() for j in (i, i + 1)]:
        # Whoever notices a card change places with one that nobody sees, sees that card.
        partners = [next(j for j in pile if cards[j] != card) for card in cards]
        _check_audiences(game, cards, [noticing(i, j) or set() for i, j in enumerate(partners)])
    elif not getattr(game.guard.rules, "open_shuffles", False):
        _check_order(len(cards), list(neighbours.values()))


def _check_audiences(game: Playthrough, cards: list[str], audiences: list[set[Viewer]]) -> None:
    for card, audience in zip(cards, audiences, strict=True):
        if game.seats > 1 and None not in audience and audience.issuperset(range(game.seats)):
            raise Broken(
                f"Every seat sees the card {card!r}, but the public does not. If it is in a hand, leave it out of the"
                " other seats' views. If it lies face up, show it to the public too."
            )
    seen = [f"{name_of(viewer)} sees {sum(viewer in audience for audience in audiences)}" for viewer in (None, 0, ALL)]
    game.notes["deal"] = f"after the first shuffle of {len(cards)} cards, {seen[0]}, {seen[1]} and {seen[2]}."


def _check_order(size: int, neighbours: list[set[Viewer] | None]) -> None:
    """No card is hidden from everyone. That is right if all are dealt into hands, where they have no order."""
    runs = groupby(viewers is not None and None in viewers for viewers in neighbours)
    longest = max((len(list(run)) + 1 for seen, run in runs if seen), default=0)
    if longest >= max(_SHORTEST_PILE, size / 3):
        raise Broken(
            f"The public sees the order of {longest} of the {size} shuffled cards, and no card is hidden from everyone."
            " If they are a pile, show only how many there are. If they are meant to lie face up, say"
            " `open_shuffles = True` in the class."
        )
