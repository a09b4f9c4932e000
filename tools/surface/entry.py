"""One entry of an inventory: a Python name, a command, a flag, a setting or a metric."""

import dataclasses
import enum
import re
from collections.abc import Iterable, Mapping, Set
from numbers import Number
from pathlib import PurePath
from typing import TypedDict


class Entry(TypedDict):
    offers: list[str]
    """What callers can count on. It may only grow."""
    needs: list[str]
    """What callers must give. It may only shrink."""


Inventory = dict[str, Entry]


def entry(offers: Iterable[str] = (), needs: Iterable[str] = ()) -> Entry:
    return {"offers": list(offers), "needs": list(needs)}


def show(value: object) -> str:
    """Like `repr`, but the same in every process, and with no class names, since a class may be renamed."""
    if isinstance(value, enum.Enum):
        return show(value.value)
    if value is None or isinstance(value, Number | str | bytes | range | PurePath | re.Pattern):
        return repr(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return show({field.name: getattr(value, field.name) for field in dataclasses.fields(value)})
    if isinstance(value, Mapping):
        return "{" + ", ".join(sorted(f"{show(key)}: {show(item)}" for key, item in value.items())) + "}"
    if isinstance(value, Set):
        return "{" + ", ".join(sorted(map(show, value))) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(show, value)) + "]"
    return "an object"
