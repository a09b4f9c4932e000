"""The two ways in which a record can fail, and typed access to fields that nobody has vouched for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")

_KINDS = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "an object"}
_HEX = re.compile("[0-9a-f]*")


class Unsound(ValueError):
    """It can be read, but it is not a true account of a match."""


class UnreadableFile(ValueError):
    """It is not a record, or not a file of receipts."""


@dataclass(frozen=True, slots=True)
class Fault:
    seq: int
    why: str


def quoted(value: object) -> str:
    """Short and escaped, so that a forged record cannot write on the reader's terminal."""
    text = repr(value)
    return text if len(text) <= 70 else text[:69] + "…"


def required(data: Mapping[str, Any], name: str, kind: type[T]) -> T:
    value = data.get(name)
    if type(value) is not kind:
        raise Unsound(f"`{name}` must be {_KINDS[kind]}, not {quoted(value)}")
    return value


def optional(data: Mapping[str, Any], name: str, kind: type[T]) -> T | None:
    return None if data.get(name) is None else required(data, name, kind)


def list_of(data: Mapping[str, Any], name: str, kind: type[T]) -> tuple[T, ...]:
    items = required(data, name, list)
    if any(type(item) is not kind for item in items):
        raise Unsound(f"each of `{name}` must be {_KINDS[kind]}")
    return tuple(items)


def hex_bytes(data: Mapping[str, Any], name: str, size: int) -> str:
    text = required(data, name, str)
    if len(text) != 2 * size or not _HEX.fullmatch(text):
        raise Unsound(f"`{name}` must be {size} bytes in lower-case hex")
    return text
