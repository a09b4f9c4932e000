"""A method's answer follows from its arguments alone, and leaves them as they were."""

import copy
import json
import os
import random
import sys
import time
from collections.abc import Iterator
from types import FrameType
from typing import Any

from fairtable_authoring.guard import Broken, Guard
from fairtable_authoring.playthrough import Playthrough
from fairtable_authoring.quoting import both, written

_IMPURE = {time.time, time.time_ns, time.monotonic, time.perf_counter, time.localtime, time.gmtime, os.urandom}
_IMPURE_METHODS = {"datetime.now", "datetime.utcnow", "datetime.today", "date.today"}
_SHARED_DICE = random.random.__self__  # type: ignore[attr-defined]
_CHANCE = "A game may use no clock and no randomness, and keep nothing between calls. For chance, await a Shuffle."
_WATCHED_CALLS = 12
"""At each end of a game. Watching slows a call severalfold."""


def check(game: Playthrough) -> None:
    """Plays the game again, because its own states may have been changed in place."""
    game.reached = 0
    state = _twice(game.guard, True, game.options, "start", game.seats, copy.deepcopy(game.options))
    for at in range(len(game.calls) + 1):
        game.reached, watched = at, min(at, len(game.calls) - at) < _WATCHED_CALLS
        kept = _copied(state)
        for method, *arguments in _questions(game):
            answer = _twice(game.guard, watched, kept, method, state, *arguments)
            if method == "view" and hasattr(game.guard.rules, "layout") and watched:
                _twice(game.guard, watched, copy.deepcopy(answer), "layout", answer)
        if at < len(game.calls):
            game.reached += 1
            method, *arguments = game.calls[at]
            answer = _twice(game.guard, watched, kept, method, state, *arguments)
            if method == "play":
                _twice(game.guard, watched, kept, "preview", state, *arguments)
            state = answer if method == "deal" else answer.state


def transcript(game: Playthrough) -> dict[str, str]:
    """All that is told at the game's last position, for another process to compare."""
    guard, state, answers = game.guard, game.states[-1], {}
    if game.calls and (last := game.calls[-1])[0] != "deal":
        answers[written(last[0], state, *last[1:])] = game.answers[-1].action, game.answers[-1].effects
    for method, *arguments in _questions(game):
        answers[written(method, state, *arguments)] = guard.call(method, state, *arguments)
    if hasattr(guard.rules, "layout"):
        answers["`layout(view)`"] = guard.call("layout", guard.call("view", state, 0))
    return {call: json.dumps(answer, sort_keys=True, default=repr) for call, answer in answers.items()}


def _questions(game: Playthrough) -> Iterator[tuple[Any, ...]]:
    yield ("awaiting",)
    yield from (("legal", seat) for seat in range(game.seats))
    yield from (("view", viewer) for viewer in game.viewers)


def _copied(state: Any) -> Any:
    try:
        kept = copy.deepcopy(state)
    except TypeError as error:
        raise Broken(f"A state must be plain data, but it cannot be copied: {error}") from None
    if kept != state:
        raise Broken("States must compare by value. Make each class in them a NamedTuple or a frozen dataclass.")
    return kept


def _twice(guard: Guard, watched: bool, kept: Any, method: str, *arguments: Any) -> Any:
    """`kept` is a copy of the state, the options or the view that the method is given."""
    first = guard.call(method, *arguments)
    if kept != (given := arguments[1 if method == "start" else 0]):
        raise Broken(
            f"{written(method, *arguments)} changes what it is given. It must make a new value: use tuples, or copy a"
            f" list before you change it.\n{both(kept, given)}"
        )
    # Only the second call is watched, since the first may import a module or fill a cache.
    used: list[str] = []

    def watch(frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call" and _is_impure(function) and not _is_excused(frame):
            used.append(function.__qualname__)

    profile = sys.getprofile()
    sys.setprofile(watch if watched else profile)
    try:
        second = guard.attempt(method, *arguments)
    finally:
        sys.setprofile(profile)
    if used:
        raise Broken(f"{written(method, *arguments)} calls `{used[0]}`. {_CHANCE}")
    if first != second:
        _copied(first)
        raise Broken(f"{written(method, *arguments)} gives two answers. {_CHANCE}\n{both(first, second)}")
    return first


def _is_impure(function: Any) -> bool:
    owner = getattr(function, "__self__", None)
    return owner is _SHARED_DICE or function.__qualname__ in _IMPURE_METHODS or function in _IMPURE


def _is_excused(frame: FrameType) -> bool:
    """The checker reads the clock, and so does a line of a log."""
    return frame.f_globals.get("__name__", "").partition(".")[0] in ("fairtable_authoring", "logging")
