"""Views, effects and layouts reach a client as the game made them."""

from collections.abc import Iterator
from typing import Any

from fairtable_authoring.guard import Broken
from fairtable_authoring.playthrough import Playthrough
from fairtable_authoring.quoting import brief, written
from fairtable_record.canonical import why_not_canonical
from fairtable_rules.layout_json import LayoutError, layout_json

_DEEPEST = 32
_ALLOWED = "Use only dicts, lists, texts, whole numbers, True, False and None"


def check(game: Playthrough) -> None:
    game.reached = 0
    _check_value(game.options, "The options of a mode", "options")
    for state, _ in game.walk():
        for viewer in game.viewers:
            _check_view(game, game.guard.call("view", state, viewer), written("view", state, viewer))
        if game.reached:
            _check_call(game, game.reached - 1)


def _check_call(game: Playthrough, at: int) -> None:
    state, (method, *arguments) = game.states[at], game.calls[at]
    if method != "deal":
        check_effects(game.answers[at].effects, written(method, state, *arguments))
    if method == "play":
        preview, source = game.guard.call("preview", state, *arguments), written("preview", state, *arguments)
        _check_view(game, preview.view, source)
        check_effects(preview.effects, source)


def check_effects(effects: Any, source: str) -> None:
    typed = isinstance(effects, list) and all(
        isinstance(one, dict) and isinstance(one.get("type"), str) for one in effects
    )
    if not typed:
        why = f'The effects of {source} must be a list of dicts, each with a "type", not {brief(effects)}.'
        raise Broken(why, check="json")
    _check_value(effects, f"The effects of {source}", "effects")


def _check_view(game: Playthrough, view: Any, source: str) -> None:
    _check_value(view, f"The view from {source}", "view")
    if hasattr(game.guard.rules, "layout"):
        try:
            layout_json(game.guard.call("layout", view), game.seats)
        except LayoutError as error:
            raise Broken(f"The layout of the view from {source} cannot be drawn: {error}.") from None


def _check_value(value: Any, what: str, name: str) -> None:
    if fault := next(_faults(value, name, 0), None):
        raise Broken(f"{what} cannot be sent as JSON: {fault}.", check="json")


def _faults(value: Any, path: str, depth: int) -> Iterator[str]:
    if depth > _DEEPEST:
        yield f"it is nested more than {_DEEPEST} deep"
    elif isinstance(value, dict):
        for key, item in value.items():
            if not (type(key) is str and key.isascii()):
                yield f"{path} has the key {brief(key)}, and keys must be ASCII text"
            yield from _faults(item, f"{path}[{key!r}]", depth + 1)
    elif isinstance(value, list):
        for at, item in enumerate(value):
            yield from _faults(item, f"{path}[{at}]", depth + 1)
    elif not isinstance(value, str | int | None):
        yield f"{path} is a {type(value).__name__}.\n{_ALLOWED}"
    elif why := why_not_canonical(value):
        yield f"in {path}, {why}"
