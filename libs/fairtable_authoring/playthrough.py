"""One game, with every state that it passes through."""

import copy
import random
from collections.abc import Iterator
from typing import Any

from fairtable_authoring.guard import Broken, Guard, Refusal
from fairtable_authoring.job import Call, Script
from fairtable_authoring.quoting import brief
from fairtable_rules import ALL, Awaiting, Decide, Json, Over, Shuffle, Viewer
from fairtable_rules.seats import is_seat

LONGEST_GAME = 10_000


class Playthrough:
    def __init__(self, guard: Guard, seats: int, options: Json, seed: int) -> None:
        self.guard, self.seats, self.options, self.seed = guard, seats, options, seed
        self.viewers: list[Viewer] = [None, *range(seats), ALL]
        self.calls: list[Call] = []
        self.states: list[Any] = []
        self.awaited: list[Awaiting] = []
        self.answers: list[Any] = []
        """What each call returned. Call `n` leads from state `n` to state `n + 1`."""
        self.reached = 0
        """How many of the calls it takes to come to what is being looked at."""
        self.showed_a_secret = False
        self.notes: dict[str, str] = {}
        """By subject: what only the author can judge."""

    @property
    def over(self) -> bool:
        return isinstance(self.awaited[-1], Over)

    def script(self) -> Script:
        return Script(self.seats, self.options, tuple(self.calls[: self.reached]))

    def dice(self, *purpose: object) -> random.Random:
        return random.Random(repr((self.seed, *purpose)))

    def walk(self, first: int = LONGEST_GAME) -> Iterator[tuple[Any, Awaiting]]:
        """The positions that are `sampled`, and the last."""
        for at, state in enumerate(self.states):
            if self.sampled(at, first) or at == len(self.calls):
                self.reached = at
                yield state, self.awaited[at]

    def sampled(self, at: int, first: int) -> bool:
        """The first few, and then ever fewer. What follows has no say, so a game cut short shows the same fault."""
        return at < first or self.dice("sample", at, self.calls[at - 1 : at]).random() * at < first

    def start(self) -> None:
        self._arrive(self.guard.call("start", self.seats, copy.deepcopy(self.options)))

    def make(self, call: Call) -> None:
        self.calls.append(call)
        self.reached = len(self.calls)
        try:
            answer = self.guard.call(call[0], self.states[-1], *copy.deepcopy(call[1:]))
        except Broken as broken:
            broken.check = broken.check or ("leaving" if call[0] in ("resign", "time_out") else "")
            raise
        self.answers.append(answer)
        self._arrive(answer if call[0] == "deal" else answer.state)

    def play_on(self, dice: random.Random, most: int, time_outs: float = 0, resignations: float = 0) -> None:
        """At random, until the game is over or has that many calls."""
        while not self.over and len(self.calls) < most:
            awaiting, leaver = self.awaited[-1], dice.randrange(self.seats)
            if dice.random() < resignations and self.allows(("resign", leaver)):
                self.make(("resign", leaver))
            elif isinstance(awaiting, Shuffle):
                self.make(("deal", dice.sample(awaiting.cards, len(awaiting.cards))))
            elif dice.random() < time_outs:
                self.make(("time_out", dice.choice(deciding(awaiting))))
            else:
                seat = dice.choice(deciding(awaiting))
                self.make(("play", seat, dice.choice(self.legal(self.states[-1], seat))))

    def allows(self, call: Call) -> bool:
        return fits(self.guard, self.states[-1], self.awaited[-1], call)

    def legal(self, state: Any, seat: int) -> list[str]:
        """Of a seat that is awaited."""
        legal: list[str] = self.guard.call("legal", state, seat)
        if not legal:
            raise Broken(f"Seat {seat} is awaited, but has no legal action. Let it pass, or end the game.")
        if not all(isinstance(action, str) for action in legal):
            raise Broken(f"Every action must be text, but those of seat {seat} are {brief(legal)}.")
        return legal

    def _arrive(self, state: Any) -> None:
        awaiting = self.guard.call("awaiting", state)
        match awaiting:
            case Decide(seats, step):
                sound = isinstance(seats, tuple) and all(is_seat(seat, self.seats) for seat in seats)
                if not (sound and seats and len(set(seats)) == len(seats) and type(step) is int):
                    wanted = f"a tuple of one or more distinct seats, from 0 to {self.seats - 1}, and a whole number"
                    raise Broken(f"The game awaits {brief(awaiting)}, but a Decide takes {wanted}.", check="steps")
            case Shuffle(cards):
                sound = isinstance(cards, tuple) and all(isinstance(card, str) for card in cards)
                if not (sound and list(cards) == sorted(cards)):
                    why = f"The game awaits {brief(awaiting)}, but a Shuffle takes a sorted tuple of texts."
                    raise Broken(why, check="steps")
                if not self.guard.rules.chance:
                    raise Broken("The game awaits a Shuffle, so its class must say `chance = True`.", check="steps")
        self.states.append(state)
        self.awaited.append(awaiting)


def deciding(awaiting: Awaiting) -> tuple[int, ...]:
    return awaiting.seats if isinstance(awaiting, Decide) else ()


def fits(guard: Guard, state: Any, awaiting: Awaiting, call: Call) -> bool:
    """Whether a call from another game can be made here."""
    match call:
        case "deal", cards:
            return awaiting == Shuffle(tuple(sorted(cards)))
        case "play", seat, action:
            return seat in deciding(awaiting) and action in guard.call("legal", state, seat)
        case "time_out", seat:
            return seat in deciding(awaiting)
    return not isinstance(awaiting, Over) and not isinstance(guard.attempt("resign", state, call[1]), Refusal)


def some(dice: random.Random, items: list[str], most: int) -> list[str]:
    return items if len(items) <= most else dice.sample(items, most)
