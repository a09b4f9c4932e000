"""A stranger's rules, whose every answer is checked before a match is built on it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

import orjson

from fairtable_record.errors import GameFailed
from fairtable_rules import Awaiting, Decide, Json, Over, Played, Preview, Rules, RulesError, Shuffle, Viewer
from fairtable_rules.registry import is_built_in, without_version


def guarded(rules: Rules[Any], seats: int) -> Rules[Any]:
    """Whatever goes wrong in them is a `GameFailed`. fairtable's own games are spared the cost."""
    return rules if is_built_in(without_version(rules.id)) else cast(Rules[Any], _GuardedRules(rules, seats))


class _GuardedRules:
    def __init__(self, rules: Rules[Any], seats: int) -> None:
        self._rules, self._seats = rules, seats

    def __getattr__(self, name: str) -> Any:
        return getattr(self._rules, name)

    def start(self, seats: int, options: Mapping[str, Any]) -> Any:
        return self._ask("start", lambda _: True, seats, options)

    def awaiting(self, state: Any) -> Awaiting:
        return cast(Awaiting, self._ask("awaiting", self._is_awaiting, state))

    def legal(self, state: Any, seat: int) -> list[str]:
        return cast(list[str], self._ask("legal", _are_texts, state, seat))

    def play(self, state: Any, seat: int, text: str) -> Played[Any]:
        return cast(Played[Any], self._ask("play", _is_played, state, seat, text))

    def deal(self, state: Any, cards: Sequence[str]) -> Any:
        return self._ask("deal", lambda dealt: dealt != state, state, cards)

    def time_out(self, state: Any, seat: int) -> Played[Any]:
        def has_moved_on(played: Any) -> bool:
            # Or the engine would write the same time-out for ever.
            before, after = self._rules.awaiting(state), self._rules.awaiting(played.state)
            if isinstance(before, Decide) and isinstance(after, Decide) and seat in after.seats:
                return _is_played(played) and after.step != before.step
            return _is_played(played)

        return cast(Played[Any], self._ask("time_out", has_moved_on, state, seat))

    def resign(self, state: Any, seat: int) -> Played[Any]:
        return cast(Played[Any], self._ask("resign", _is_played, state, seat))

    def view(self, state: Any, seat: Viewer) -> Json:
        return cast(Json, self._ask("view", _is_object, state, seat))

    def preview(self, state: Any, seat: int, text: str) -> Preview:
        return cast(Preview, self._ask("preview", _is_preview, state, seat, text))

    def _ask(self, method: str, is_sound: Callable[[Any], bool], *arguments: Any) -> Any:
        try:
            if is_sound(answer := getattr(self._rules, method)(*arguments)):
                return answer
            raise TypeError(f"`{method}` cannot answer with {answer!r:.300}")
        except (Exception, SystemExit) as error:
            if isinstance(error, RulesError) and method in ("start", "play", "resign", "preview"):
                raise
            raise GameFailed(self._rules.id, method) from error

    def _is_awaiting(self, answer: Any) -> bool:
        match answer:
            case Decide(seats, int(step)):
                return bool(seats) and 0 <= step < 2**31 and _are_within(seats, range(self._seats))
            case Shuffle(tuple(cards)):
                return self._rules.chance and _are_texts(cards) and list(cards) == sorted(cards)
            case Over(places):
                counted = len(places) == self._seats and _are_within(places, range(1, self._seats + 1))
                return counted and answer.reason in ("rules", "time", "resignation")
        return False


def _are_within(numbers: Any, bounds: range) -> bool:
    return isinstance(numbers, tuple) and all(type(number) is int and number in bounds for number in numbers)


def _are_texts(texts: Any) -> bool:
    return isinstance(texts, list | tuple) and all(isinstance(text, str) for text in texts) and _is_json(texts)


def _is_json(value: Any) -> bool:
    """Or else it raises, and so says what is wrong."""
    return bool(orjson.dumps(value))


def _is_object(value: Any) -> bool:
    return isinstance(value, dict) and _is_json(value)


def _are_effects(effects: Any) -> bool:
    return isinstance(effects, list | tuple) and all(map(_is_object, effects))


def _is_played(answer: Any) -> bool:
    return isinstance(answer, Played) and _are_texts([answer.action]) and _are_effects(answer.effects)


def _is_preview(answer: Any) -> bool:
    shown = isinstance(answer, Preview) and _is_object(answer.view) and _are_effects(answer.effects)
    return shown and (answer.action is None or _are_texts([answer.action]))
