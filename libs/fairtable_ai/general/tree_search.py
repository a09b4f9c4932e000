"""Monte Carlo tree search for any number of seats. It proves wins and losses where the tree reaches the end."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass, field
from typing import Any

from fairtable_ai.general.thinking import Thinking
from fairtable_rules import Decide, Over

EXPLORATION = 1.0
LONGEST_ROLLOUT = 400
MOST_NODES = 100_000
"""Each holds a state."""

Scores = tuple[float, ...]
"""By seat: the share of its rivals that it beat. A tie counts as a half."""


@dataclass(slots=True)
class _Node:
    action: str
    state: Any
    proved: Scores | None
    mover: int = 0
    children: list[_Node] = field(default_factory=list)
    visits: int = 0
    total: float = 0
    """Of the seat that chose `action`."""


class TreeSearch:
    def __init__(self, state: Any, seat: int, seats: int, thinking: Thinking, rng: random.Random) -> None:
        self._seat, self._thinking, self._rules, self._rng = seat, thinking, thinking.rules, rng
        self._even, self._nodes = (0.5,) * seats, 0
        self._root = _Node("", state, None)
        self._expand(self._root)

    def best_at_a_glance(self) -> str:
        """Judges each action by one random game, and never looks at a reply."""

        def worth(child: _Node) -> float:
            return (child.proved or self._roll_out(child.state))[self._seat]

        return self._winning() or max(self._root.children, key=worth).action

    def best(self, most_rollouts: float) -> str:
        if winning := self._winning():
            return winning
        # Every reply comes first, so that the shortest think still stops a win in one.
        for child in self._root.children:
            if not child.proved and not self._thinking.time_is_up():
                self._expand(child)
        # If all is lost, it is at least not lost at once.
        choices = [child for child in self._root.children if not self._is_lost(child)] or self._root.children
        self._root.children = choices
        while len(choices) > 1 and self._root.visits < most_rollouts and not self._root.proved:
            if self._nodes >= MOST_NODES or self._thinking.time_is_up():
                break
            self._visit()
        return self._winning() or max(choices, key=self._merit).action

    def _winning(self) -> str | None:
        return next((c.action for c in self._root.children if c.proved and c.proved[self._seat] == 1), None)

    def _is_lost(self, child: _Node) -> bool:
        return child.proved is not None and child.proved[self._seat] == 0

    def _merit(self, child: _Node) -> tuple[float, int, float]:
        if self._root.proved and child.proved:
            return child.proved[self._seat], child.visits, child.total
        return not self._is_lost(child), child.visits, child.total

    def _visit(self) -> None:
        path = [node := self._root]
        while node.children and not node.proved:
            path.append(node := _most_promising(node))
        if node.visits and not node.proved:
            self._expand(node)
        scores = node.proved or self._roll_out(node.state)
        self._root.visits += 1
        for parent, child in zip(path[-2::-1], path[:0:-1], strict=True):
            child.visits += 1
            child.total += scores[parent.mover]
            if child.proved:
                parent.proved = _proof(parent)

    def _expand(self, node: _Node) -> None:
        """The tree ends at a shuffle. Of seats that choose at once, the searching one is taken to go first."""
        if not isinstance(awaited := self._rules.awaiting(node.state), Decide):
            return
        node.mover = self._seat if self._seat in awaited.seats else awaited.seats[0]
        actions = self._rules.legal(node.state, node.mover)
        for action in self._rng.sample(actions, len(actions)):
            if node.children and self._thinking.time_is_up():
                return
            after = self._thinking.play(node.state, node.mover, action).state
            ending = self._rules.awaiting(after)
            node.children.append(_Node(action, after, _scores(ending.places) if isinstance(ending, Over) else None))
            self._nodes += 1
        node.proved = _proof(node)

    def _roll_out(self, state: Any) -> Scores:
        for _ in range(LONGEST_ROLLOUT):
            awaited = self._rules.awaiting(state)
            if isinstance(awaited, Over):
                return _scores(awaited.places)
            if self._thinking.time_is_up():
                break
            if isinstance(awaited, Decide):
                seat = awaited.seats[0]
                state = self._thinking.play(state, seat, self._rng.choice(self._rules.legal(state, seat))).state
            else:
                state = self._rules.deal(state, self._rng.sample(awaited.cards, len(awaited.cards)))
        return self._even


def _most_promising(node: _Node) -> _Node:
    def promise(child: _Node) -> float:
        if child.proved and child.proved[node.mover] == 0:
            return -1
        if not child.visits:
            return math.inf
        mean = child.proved[node.mover] if child.proved else child.total / child.visits
        return mean + EXPLORATION * math.sqrt(math.log(node.visits) / child.visits)

    return max(node.children, key=promise)


def _proof(node: _Node) -> Scores | None:
    """The outcome, if the seat to move can win or all its actions are proved."""
    proved = [child.proved for child in node.children if child.proved]
    best = max(proved, key=lambda scores: scores[node.mover], default=None)
    return best if best and (best[node.mover] == 1 or len(proved) == len(node.children)) else None


def _scores(places: tuple[int, ...]) -> Scores:
    rivals = max(len(places) - 1, 1)
    return tuple((sum(other > own for other in places) + (places.count(own) - 1) / 2) / rivals for own in places)
