"""Works out the state from one seat's frames, by finding the action that leads to each next view."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, islice
from typing import Any, NamedTuple

import orjson
from cachetools import LRUCache

from fairtable_ai.general.thinking import Thinking
from fairtable_rules import Decide, Json, Played, RulesError
from fairtable_rules.analysis_parts import has_positions

MOST_STATES = 50
"""An action that the seat could not see leaves several. Beyond this many, the rest are forgotten."""

# By a hash of what the seat has seen, so that each move of a long game is worked out once.
_known: LRUCache[bytes, list[Any]] = LRUCache(1000)


class _Change(NamedTuple):
    cause: str
    effects: bytes
    view: bytes


def possible_states(frames: Sequence[Json], thinking: Thinking) -> list[Any]:
    """Those that agree with all that the seat has seen. Empty once cards are shuffled, or if the time runs out."""
    rules, last = thinking.rules, frames[-1]
    if any(frame["cause"] == "shuffled" for frame in frames):
        return []
    if has_positions(rules):
        return [rules.from_position(rules.position_of(last["view"]))]
    seat, seats = last["you"], len(last["players"])
    changes = [
        _Change(frame["cause"], orjson.dumps(frame["effects"]), orjson.dumps(frame["view"]))
        for frame in frames
        if frame["cause"] in ("acted", "timed_out", "resigned")
    ]
    keys = list(accumulate(changes, _next_key, initial=orjson.dumps([rules.id, seats, last["options"], seat])))
    done = next((count for count in range(len(changes), 0, -1) if keys[count] in _known), 0)
    states = _known[keys[done]] if done else [rules.start(seats, last["options"])]
    for change, key in zip(changes[done:], keys[done + 1 :], strict=True):
        states = list(islice(_following(states, change, seat, seats, thinking), MOST_STATES))
        if thinking.time_is_up():
            # The next turn goes on from the last change that was worked out in full.
            return []
        _known[key] = states
    return [state for state in states if rules.legal(state, seat) == last["legal"]]


def _next_key(key: bytes, change: _Change) -> bytes:
    return hashlib.sha256(key + change.cause.encode() + change.effects + change.view).digest()


def _following(states: list[Any], change: _Change, seat: int, seats: int, thinking: Thinking) -> Iterator[Any]:
    found: list[Any] = []
    for before in states:
        for played in _outcomes(before, change.cause, seats, thinking):
            if thinking.time_is_up():
                return
            if (
                orjson.dumps(played.effects) == change.effects
                and orjson.dumps(thinking.rules.view(played.state, seat)) == change.view
                and played.state not in found
            ):
                found.append(played.state)
                yield played.state


def _outcomes(state: Any, cause: str, seats: int, thinking: Thinking) -> Iterator[Played[Any]]:
    """All that an event of this type could have done."""
    rules = thinking.rules
    if cause == "resigned":
        for seat in range(seats):
            with suppress(RulesError):
                yield rules.resign(state, seat)
    elif isinstance(awaited := rules.awaiting(state), Decide):
        for seat in awaited.seats:
            if cause == "acted":
                yield from (thinking.play(state, seat, action) for action in rules.legal(state, seat))
            # Some games let the clock act for a seat.
            yield rules.time_out(state, seat)
