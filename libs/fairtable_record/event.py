"""One line of a record: a link of the hash chain."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any

import orjson

from fairtable_record.canonical import digest, why_not_canonical
from fairtable_record.errors import Unsound, hex_bytes, required

NO_HASH = "0" * 64


@dataclass(frozen=True, slots=True)
class Event:
    match: str
    seq: int
    at: int
    type: str
    data: dict[str, Any]
    salt: str
    prev: str
    hash: str

    @classmethod
    def first(cls, match: str, at: int, data: dict[str, Any]) -> Event:
        return _hashed(match, 1, at, "created", data, NO_HASH)

    def next(self, at: int, type: str, data: dict[str, Any]) -> Event:
        # The wall clock may be set back; a record's times never are.
        return _hashed(self.match, self.seq + 1, max(at, self.at), type, data, self.hash)

    @classmethod
    def checked(cls, line: dict[str, Any]) -> Event:
        """Reads a line from elsewhere, and raises `Unsound` unless it has the hash that it claims."""
        if why := why_not_canonical(line):
            raise Unsound(why)
        event = cls(
            match=required(line, "match", str),
            seq=required(line, "seq", int),
            at=required(line, "at", int),
            type=required(line, "type", str),
            data=required(line, "data", dict),
            salt=hex_bytes(line, "salt", 16),
            prev=hex_bytes(line, "prev", 32),
            hash=hex_bytes(line, "hash", 32),
        )
        if digest({name: value for name, value in line.items() if name != "hash"}) != event.hash:
            raise Unsound("the line does not have the hash that it claims: it was changed")
        return event

    @classmethod
    def stored(cls, line: bytes) -> Event:
        """Reads a line from the host's own store."""
        return cls(**orjson.loads(line))

    def line(self) -> bytes:
        return orjson.dumps(self)


def _hashed(match: str, seq: int, at: int, type: str, data: dict[str, Any], prev: str) -> Event:
    # A kept card has few possible values, so an unsalted hash would give it away.
    salt = os.urandom(16).hex()
    hash = digest({"match": match, "seq": seq, "at": at, "type": type, "data": data, "salt": salt, "prev": prev})
    return Event(match, seq, at, type, data, salt, prev, hash)
