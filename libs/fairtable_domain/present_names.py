"""Puts present names into JSON that was made from signed events.

A player is any object with an `id` and then a `name`. A signed event calls the first `player`, so it is never touched.
"""

import re
from collections.abc import Callable
from typing import Any

import orjson

NameOf = Callable[[str, str | None], str | None]
"""From a player's id, and the tournament in which they are shown if any. None keeps the name."""

_PLAYER = re.compile(rb'"id":"([pb][0-9a-f]{20})","name":("[^"\\]*(?:\\.[^"\\]*)*")')
_TOURNAMENT = re.compile(rb'"tournament":"(t[0-9a-f]{24})"')
_NAMING_NOBODY = frozenset(("view", "layout", "legal", "effects"))


def tournaments_in(text: bytes) -> set[str]:
    return {id.decode() for id in _TOURNAMENT.findall(text)}


def with_present_names(text: bytes, name_of: NameOf) -> bytes:
    """Every frame passes through here, so the text is parsed only if a name in it is out of date."""
    if players := set(_PLAYER.findall(text)):
        for tournament in (None, *tournaments_in(text)):
            for id, written in players:
                if (name := name_of(id.decode(), tournament)) and orjson.dumps(name) != written:
                    _rename(value := orjson.loads(text), name_of, None)
                    return orjson.dumps(value)
    return text


def _rename(value: Any, name_of: NameOf, tournament: str | None) -> None:
    if isinstance(value, list):
        for item in value:
            _rename(item, name_of, tournament)
    elif isinstance(value, dict):
        if isinstance(value.get("tournament"), str):
            tournament = value["tournament"]
        # An empty name says that they never sat down.
        if value.get("name") and isinstance(id := value.get("id"), str):
            value["name"] = name_of(id, tournament) or value["name"]
        for key, item in value.items():
            if isinstance(item, list | dict) and key not in _NAMING_NOBODY:
                _rename(item, name_of, tournament)
        # A frame's ruling repeats its arbiter's name.
        if value.get("arbiter") and isinstance(value.get("by"), str):
            value["by"] = value["arbiter"]["name"]
