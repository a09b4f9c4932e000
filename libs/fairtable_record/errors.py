"""The ways in which a record can fail, and typed access to fields that nobody has vouched for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

T = TypeVar("T")
UnknownKind = Literal["event", "game", "version", "outcome"]

_KINDS = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "an object"}
_HEX = re.compile("[0-9a-f]*")


class Unsound(ValueError):
    """It can be read, but it is not a true account of a match."""


class UnreadableFile(ValueError):
    """It is not a record, or not a file of receipts."""


class KeyNotFound(UnreadableFile):
    """It holds none of the players' keys that were asked about, so it shows nothing about them."""


@dataclass(frozen=True, slots=True)
class Fault:
    seq: int
    why: str


@dataclass(frozen=True, slots=True)
class CannotCheck(Fault):
    """No fault of the record. It is a `Fault` so that a program which looks only for those does not pass it."""

    kind: UnknownKind
    name: str


class Unknown(Unsound):
    """An event type, a game or a version that a newer release may know."""

    def __init__(self, why: str, kind: UnknownKind, name: str) -> None:
        super().__init__(why)
        self.kind, self.name = kind, name

    def at(self, seq: int) -> CannotCheck:
        return CannotCheck(seq, str(self), self.kind, self.name)


class GameFailed(Unknown):
    """A game's own code raised, or gave an answer that the interface does not allow. That is its `__cause__`."""

    def __init__(self, rules_id: str, method: str) -> None:
        super().__init__(f"the code of the game {rules_id} failed in `{method}`", "outcome", rules_id)


def unknown_version(name: str) -> Unknown:
    return Unknown(f"{name} is not known; a newer fairtable may read it", "version", name)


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
