"""The public log of seals: what a leaf says, and the host's signature on the whole."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from fairtable_record.canonical import LARGEST_NUMBER
from fairtable_record.errors import Unsound, hex_bytes, required
from fairtable_record.keys import Restoration
from fairtable_record.signing import HostKey, Seal, holds

_SEAL_LEAF = re.compile(r"seal ([0-9a-f]{64}) ([0-9]{1,16}) ([0-9a-f]{64}) ([0-9]{1,16})")


def subject_of(match: str) -> str:
    """An unlisted match's id is its invitation, so the log names every match and tournament by a hash."""
    return hashlib.sha256(f"fairtable-subject-1 {match}".encode()).hexdigest()


def restored_leaf(restoration: Restoration) -> str:
    """Its index is the size that the log had in the backup. It is found as a match is, by the new key."""
    return f"restored {subject_of(restoration.new)} {restoration.since} {restoration.at}"


class SealLeaf(NamedTuple):
    """It leaves out the key, so a record that is sealed again after a rotation has the same leaf."""

    subject: str
    seq: int
    hash: str
    at: int

    @classmethod
    def of(cls, seal: Seal) -> SealLeaf:
        return cls(subject_of(seal.match), seal.seq, seal.hash, seal.at)

    @classmethod
    def read(cls, leaf: str) -> SealLeaf | None:
        """A leaf's first word is its kind. None for any other kind."""
        if leaf.partition(" ")[0] != "seal":
            return None
        if not (found := _SEAL_LEAF.fullmatch(leaf)):
            raise Unsound("a seal's leaf must read `seal SUBJECT SEQ HASH AT`")
        return cls(found[1], int(found[2]), found[3], int(found[4]))

    @property
    def text(self) -> str:
        return f"seal {self.subject} {self.seq} {self.hash} {self.at}"


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """The host's word that at this time its log had this many leaves, under this root."""

    size: int
    root: str
    at: int
    key: str
    signature: str

    @classmethod
    def signed(cls, key: HostKey, size: int, root: str, at: int) -> Checkpoint:
        return cls(size, root, at, key.public, key.sign(_text(size, root, at)))

    @classmethod
    def checked(cls, line: dict[str, Any]) -> Checkpoint:
        size, root, at = required(line, "size", int), hex_bytes(line, "root", 32), required(line, "at", int)
        key, signature = hex_bytes(line, "key", 32), hex_bytes(line, "signature", 64)
        if not (0 <= size <= LARGEST_NUMBER and 0 <= at <= LARGEST_NUMBER):
            raise Unsound("`size` and `at` must be from 0 to 2^53 - 1")
        if not holds(_text(size, root, at), key, signature):
            raise Unsound("the checkpoint's signature does not hold")
        return cls(size, root, at, key, signature)


def _text(size: int, root: str, at: int) -> str:
    return f"fairtable-checkpoint-1 {size} {root} {at}"
