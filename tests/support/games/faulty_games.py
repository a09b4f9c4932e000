"""Games that each break one rule of the interface, for the tests of `check-game`. All are installed as `faulty`."""

import datetime
import os
import random
from dataclasses import replace
from typing import NamedTuple

from fairtable_rules import (
    ALL,
    RESIGNED,
    TIMED_OUT,
    Decide,
    Illegal,
    Over,
    Played,
    Preview,
    Shuffle,
    SimpleGame,
    ranked,
)
from fairtable_rules.layout import Cell, Grid, Text
from tests.support.games.high_card import DECK, HighCard, put


class Count(NamedTuple):
    total: int = 0
    mover: int = 0


class Counting(SimpleGame):
    """Sound. Each seat in turn adds 1, 2 or 3, and whoever reaches 12 wins."""

    id = "faulty/1"
    title = "Faulty"

    def setup(self, seats, options):
        return Count()

    def turn(self, position):
        return ranked([position.mover, 1 - position.mover]) if position.total >= 12 else position.mover

    def moves(self, position, seat):
        return ["1", "2", "3"]

    def move(self, position, seat, move):
        return Count(position.total + int(move), 1 - seat)

    def show(self, position, viewer):
        return {"total": position.total}


class BareRules:
    """Sound. Counting again, with no base class and no member that it can do without."""

    id = "faulty/1"
    seat_counts = (2,)

    def start(self, seats, options):
        if seats != 2:
            raise Illegal("it is for two")
        return {"total": 0, "moves": 0, "over": None}

    def awaiting(self, state):
        return state["over"] or Decide((state["moves"] % 2,), state["moves"])

    def legal(self, state, seat):
        return ["1", "2", "3"] if not state["over"] and seat == state["moves"] % 2 else []

    def play(self, state, seat, text):
        if text not in self.legal(state, seat):
            raise Illegal("no")
        total = state["total"] + int(text)
        over = Over((1 + seat, 2 - seat)) if total >= 12 else None
        return Played({"total": total, "moves": state["moves"] + 1, "over": over}, text, [])

    def deal(self, state, cards):
        raise Illegal("no cards")

    def time_out(self, state, seat):
        self.play(state, seat, "1")
        return Played(state | {"over": Over((2 - seat, 1 + seat), reason="time")}, TIMED_OUT, [])

    def resign(self, state, seat):
        if state["over"]:
            raise Illegal("over")
        return Played(state | {"over": Over((2 - seat, 1 + seat), reason="resignation")}, RESIGNED, [])

    def view(self, state, seat):
        return {"total": state["total"]}

    def preview(self, state, seat, text):
        return Preview(self.view(self.play(state, seat, text).state, seat), [], text)


class Cards(HighCard):
    """Sound."""

    id = "faulty/1"


class Memory(SimpleGame):
    """Sound. Each seat in turn takes the top or the bottom card of a pile into a hidden hand."""

    id = "faulty/1"
    title = "Faulty"
    chance = True

    def setup(self, seats, options):
        return (), ((), ())

    def turn(self, position):
        pile, (first, second) = position
        if not pile:
            return Shuffle(DECK)
        return ranked([max(first) > max(second), max(second) > max(first)]) if len(second) == 3 else len(pile) % 2

    def shuffled(self, position, cards):
        return cards, position[1]

    def moves(self, position, seat):
        return ["bottom", "top"]

    def move(self, position, seat, move):
        pile, hands = position
        card, rest = (pile[0], pile[1:]) if move == "top" else (pile[-1], pile[:-1])
        return rest, put(hands, seat, (*hands[seat], card))

    def show(self, position, viewer):
        pile, hands = position
        return {"pile": len(pile), "hands": [list(hand) for seat, hand in enumerate(hands) if viewer in (seat, ALL)]}


class FaceUp(Memory):
    """Sound. The whole pile lies face up."""

    secrets = False
    open_shuffles = True

    def show(self, position, viewer):
        return {"pile": list(position[0]), "hands": [list(hand) for hand in position[1]]}


class Discards(Memory):
    """Sound, if its discards are made openly: they are told to everyone, and no view keeps them."""

    def turn(self, position):
        pile, hands = position
        if not pile:
            return Shuffle(DECK)
        return int(not hands[0]) if any(hands) else ranked([0, 0])

    def shuffled(self, position, cards):
        return cards[4:], (cards[:2], cards[2:4])

    def moves(self, position, seat):
        return position[1][seat]

    def move(self, position, seat, move):
        pile, hands = position
        return pile, put(hands, seat, tuple(card for card in hands[seat] if card != move))

    def announce(self, position, seat, move):
        return [{"type": "discarded", "card": move}]


class Dice(Counting):
    """Sound. A die is rolled before each move, and added."""

    chance = True
    secrets = False

    def setup(self, seats, options):
        return Count(), 0

    def turn(self, position):
        turn = super().turn(position[0])
        return turn if position[1] or isinstance(turn, Over) else Shuffle(tuple("123456"))

    def shuffled(self, position, cards):
        return position[0], int(cards[0])

    def move(self, position, seat, move):
        return super().move(position[0], seat, int(move) + position[1] // 3), 0

    def show(self, position, viewer):
        return {"total": position[0].total, "die": position[1], "you": viewer if isinstance(viewer, int) else None}


class Prints(Counting):
    """Sound, though it prints and has dice of its own, which it seeds."""

    def show(self, position, viewer):
        print("debugging")
        return {"total": position.total, "decoration": random.Random(position.total).randrange(6)}


class ChangesItsState(Counting):
    def setup(self, seats, options):
        return []

    def turn(self, position):
        return ranked([0, 0]) if len(position) > 5 else len(position) % 2

    def move(self, position, seat, move):
        position.append(move)
        return position

    def show(self, position, viewer):
        return {"moves": list(position)}


class ComparesByIdentity(Counting):
    class Position:
        def __init__(self, total=0, mover=0):
            self.total, self.mover = total, mover

    def setup(self, seats, options):
        return self.Position()


class SeldomRandom(Counting):
    def show(self, position, viewer):
        return {"total": position.total, "lucky": random.random() < 1e-9}


class ReadsTheDate(Counting):
    def show(self, position, viewer):
        return {"total": position.total, "year": datetime.date.today().year}


class CountsItsCalls(Counting):
    calls = 0

    def show(self, position, viewer):
        self.calls += 1
        return {"calls": self.calls}


class FollowsASet(Counting):
    def show(self, position, viewer):
        return {"colours": list({"red", "green", "blue", "black", "white"}) if position.total > 3 else []}


class KeepsOneStep(Counting):
    def awaiting(self, state):
        return replace(state.awaiting, step=0) if isinstance(state.awaiting, Decide) else state.awaiting


class StepsAtEachChoice(Cards):
    def awaiting(self, state):
        if not isinstance(state.awaiting, Decide):
            return state.awaiting
        return replace(state.awaiting, step=sum(3 - len(hand) for hand in state.position.hands))


class HasNoMove(Counting):
    def moves(self, position, seat):
        return [] if position.total == 7 else super().moves(position, seat)


class CrashesAtNine(Counting):
    def move(self, position, seat, move):
        12 // (position.total + int(move) - 9)
        return super().move(position, seat, move)


class AcceptsMoreThanItOffers(Counting):
    def legal(self, state, seat):
        return super().legal(state, seat)[: 2 if state.position.total > 4 else 3]

    def _read(self, state, seat, text):
        return text if text == "3" and self.legal(state, seat) else super()._read(state, seat, text)


class NeverEnds(Counting):
    def turn(self, position):
        return position.mover


class WaitsForTheAbsent(Counting):
    def moves(self, position, seat):
        return ["0", "1"]

    def time_out(self, state, seat):
        return self.play(state, seat, "0")


class LoopsAtTheStart(Counting):
    def show(self, position, viewer):
        while True:
            pass


class Dies(Counting):
    def show(self, position, viewer):
        os._exit(3)


class PlacesFromZero(Counting):
    def awaiting(self, state):
        return Over((0, 1)) if state.position.total >= 12 else state.awaiting


class ShowsAFloat(Counting):
    def show(self, position, viewer):
        return {"shares": [position.total / 12 if position.total > 6 else 0]}


class ShowsASet(Counting):
    def show(self, position, viewer):
        return {"total": {position.total}}


class HasARaggedGrid(Counting):
    def layout(self, view):
        return [Grid([[Cell()] * 2, [Cell()] * (2 if view["total"] < 4 else 3)])]


class WinsByResigning(Counting):
    def resign(self, state, seat):
        return super().resign(state, 1 - seat)


class ResignsOnlyInTurn(Counting):
    def resign(self, state, seat):
        self._read(state, seat, "1")
        return super().resign(state, seat)


class PlaysAtRandomForTheAbsent(Counting):
    """Its dice are its own, so they go on from where the last game left them."""

    def __init__(self):
        self.dice = random.Random(1)

    def time_out(self, state, seat):
        return self.play(state, seat, self.dice.choice("123"))


class IgnoresTheClock(Counting):
    def time_out(self, state, seat):
        return replace(self.play(state, seat, "1"), action="pass")


class TrustsItsInput(Counting):
    def play(self, state, seat, text):
        return super().play(state, seat, text if not self.legal(state, seat) else str(int(text)))


class SeatsAnyNumber(Counting):
    def start(self, seats, options):
        return super().start(2, options)


class WritesAnotherAction(Counting):
    def play(self, state, seat, text):
        played = super().play(state, seat, text)
        return replace(played, action="2") if played.action == "3" else played


class ShowsThePile(Cards):
    def show(self, position, viewer):
        return super().show(position, viewer) | {"order": list(position.pile)}


class ShowsHandsToRivals(Cards):
    def show(self, position, viewer):
        return super().show(position, None if viewer is None else ALL)


class ShowsHandsToAll(Memory):
    secrets = True

    def show(self, position, viewer):
        return super().show(position, ALL)


class ShowsHandsToSpectators(Cards):
    def show(self, position, viewer):
        return super().show(position, ALL if viewer is None else viewer)


class HidesHandsFromArbiters(Cards):
    def show(self, position, viewer):
        return super().show(position, None if viewer is ALL else viewer)


class DeniesItsSecrets(Memory):
    secrets = False


class ShowsAChoice(Cards):
    def show(self, position, viewer):
        return super().show(position, viewer) | {"chosen": list(position.chosen)}


class AnnouncesAChoice(Cards):
    def announce(self, position, seat, move):
        return [{"type": "chose", "card": move}]


class AnnouncesADraw(Memory):
    def announce(self, position, seat, move):
        return [{"type": "drew", "card": position[0][0 if move == "top" else -1]}]


class PreviewsADraw(Memory):
    def preview(self, state, seat, text):
        played = self.play(state, seat, text)
        return Preview(self.view(played.state, seat), [], played.action)


class OffersByThePile(Memory):
    def moves(self, position, seat):
        return ["bottom", "top"] if position[0][0] > position[0][-1] else ["top"]


class SaysWhoHoldsACard(Cards):
    def play(self, state, seat, text):
        if any(text in hand for other, hand in enumerate(state.position.hands) if other != seat):
            raise Illegal("a rival holds that card", "not_yours")
        return super().play(state, seat, text)


class LaysOutThePile(Memory):
    def show(self, position, viewer):
        self.pile = position[0]
        return super().show(position, viewer)

    def layout(self, view):
        return [Text(" ".join(self.pile))]
