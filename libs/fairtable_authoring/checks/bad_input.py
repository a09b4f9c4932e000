"""Actions, options and seat counts come from strangers. Only what HTTP or a record can bring is tried."""

import random
from typing import Any

from fairtable_authoring.guard import Broken, Refusal
from fairtable_authoring.playthrough import Playthrough, deciding
from fairtable_authoring.quoting import brief, written
from fairtable_rules import Shuffle

_POSITIONS = 2
_GARBLINGS = 12
_NONSENSE = "\0no such action\x1b"
_TEXTS = ("", " ", "0", "-1", "99", "1.5", "²", "٣", "a", "z9", "Ж", "a b c", ",", "-", "9" * 300, "x" * 300)
_SCRAPS = (*"019az=:,-/ .\0\nЖ٣²", "", "", "")
_VALUES: tuple[Any, ...] = (None, True, -1, 0, 2**53 - 1, "", "x" * 300, [], [None], {}, {"a": {}})


def check(game: Playthrough) -> None:
    for state, awaiting in game.walk(_POSITIONS):
        if not game.reached:
            _check_start(game)
        dice = game.dice("input", game.reached)
        for seat in deciding(awaiting):
            _check_texts(game, state, seat, dice)
            action = dice.choice(game.legal(state, seat))
            for other in set(range(game.seats)).difference(deciding(awaiting)):
                _must_refuse(game, f"Seat {other} is not awaited", "play", state, other, action)
                _must_refuse(game, f"Seat {other} is not awaited", "time_out", state, other)
        if isinstance(awaiting, Shuffle):
            for seat in range(game.seats):
                _must_refuse(game, "A shuffle is awaited", "play", state, seat, _NONSENSE)


def _check_start(game: Playthrough) -> None:
    counts = game.guard.rules.seat_counts
    for seats in sorted(set(range(1, max(counts) + 2)).difference(counts)):
        _must_refuse(game, f"The game is not for {seats}", "start", seats, dict(game.options))
    for name in sorted({"no_such_option", *(name for mode in game.guard.rules.modes.values() for name in mode)}):
        for value in _VALUES:
            if not isinstance(state := _answer(game, "start", game.seats, game.options | {name: value}), Refusal):
                try:
                    game.guard.call("awaiting", state)
                    game.guard.call("view", state, None)
                except Broken as broken:
                    why = f"`start` accepts the option {name} = {brief(value, 40)}, and then {broken.why}"
                    raise Broken(why, check=broken.check, trace=broken.trace) from None


def _check_texts(game: Playthrough, state: Any, seat: int, dice: random.Random) -> None:
    legal = game.legal(state, seat)
    for text in *_TEXTS, *(_garbled(dice.choice(legal), dice) for _ in range(_GARBLINGS)):
        _answer(game, "play", state, seat, text)
        _answer(game, "preview", state, seat, text)
    _must_refuse(game, "That text is no action", "play", state, seat, _NONSENSE)


def _garbled(text: str, dice: random.Random) -> str:
    for _ in range(dice.randint(1, 2)):
        at = dice.randint(0, len(text))
        text = text[:at] + dice.choice(_SCRAPS) + text[at + dice.randint(0, 2) :]
    return text


def _must_refuse(game: Playthrough, because: str, method: str, *arguments: Any) -> None:
    if not isinstance(_answer(game, method, *arguments), Refusal):
        raise Broken(f"{because}, so {written(method, *arguments)} must raise Illegal or Unreadable.")


def _answer(game: Playthrough, method: str, *arguments: Any) -> Any:
    try:
        answer = game.guard.attempt(method, *arguments)
    except Broken as broken:
        broken.why += "\nAnyone can send that, so it must raise Illegal or Unreadable and nothing else."
        raise
    if isinstance(answer, Refusal):
        texts = [answer.reason, *answer.params.values()]
        if not (answer.message and all(isinstance(text, str) for text in texts)):
            wanted = "A refusal has a message, and only text as its reason and params."
            raise Broken(f"{wanted} {written(method, *arguments)} raises {brief(answer)}.")
    return answer
