"""How a host passes from one signing key to the next, so that whoever trusts one can trust the other."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from fairtable_record.canonical import why_not_canonical
from fairtable_record.errors import UnreadableFile, Unsound, hex_bytes, list_of, required
from fairtable_record.fingerprints import names_key
from fairtable_record.reading import json_document
from fairtable_record.signing import HostKey, holds

MAX_SUCCESSIONS = 1000
MAX_LOST_SUCCESSIONS = 50


@dataclass(frozen=True, slots=True)
class Succession:
    """Both keys sign, so nobody can name a stranger's key as their next one, nor as their previous one."""

    old: str
    new: str
    at: int
    old_signature: str
    new_signature: str

    @classmethod
    def between(cls, old: HostKey, new: HostKey, at: int) -> Succession:
        text = _text(old.public, new.public, at)
        return cls(old.public, new.public, at, old.sign(text), new.sign(text))

    @classmethod
    def checked(cls, line: dict[str, Any]) -> Succession:
        """A `Restoration`, if the line declares one."""
        if why := why_not_canonical(line):
            raise Unsound(why)
        old, new, at = hex_bytes(line, "old", 32), hex_bytes(line, "new", 32), required(line, "at", int)
        succession = Succession(
            old, new, at, hex_bytes(line, "old_signature", 64), hex_bytes(line, "new_signature", 64)
        )
        if old == new:
            raise Unsound("a key cannot succeed itself")
        for which, key, signature in (("old", old, succession.old_signature), ("new", new, succession.new_signature)):
            if not holds(_text(old, new, at), key, signature):
                raise Unsound(f"the succession is forged: the {which} key's signature does not hold")
        return _restoration(succession, line) if "since" in line else succession

    @property
    def bare(self) -> Succession:
        return Succession(self.old, self.new, self.at, self.old_signature, self.new_signature)


@dataclass(frozen=True, slots=True)
class Restoration(Succession):
    """The succession that a restore begins with, and the host's word that all after the backup is lost."""

    since: int
    """When the backup was made."""
    forsaken: list[Succession] = field(hash=False)
    """Changes of key that were lost too, such as those of an earlier restore of the same backup."""
    declaration: str

    @classmethod
    def declared(cls, old: HostKey, new: HostKey, at: int, since: int, forsaken: list[Succession]) -> Restoration:
        s = Succession.between(old, new, at)
        return cls(s.old, s.new, at, s.old_signature, s.new_signature, since, forsaken, new.sign(_declared(s, since)))


def _restoration(s: Succession, line: dict[str, Any]) -> Restoration:
    since, declaration = required(line, "since", int), hex_bytes(line, "declaration", 64)
    if not holds(_declared(s, since), s.new, declaration):
        raise Unsound("the restore is forged: the new key's signature does not hold")
    if len(links := list_of(line, "forsaken", dict)) > MAX_LOST_SUCCESSIONS or any("since" in link for link in links):
        raise Unsound(f"`forsaken` holds at most {MAX_LOST_SUCCESSIONS} plain successions")
    forsaken = [Succession.checked(link) for link in links]
    return Restoration(s.old, s.new, s.at, s.old_signature, s.new_signature, since, forsaken, declaration)


def successions_with(earlier: tuple[Succession, ...], rekeyed: dict[str, Any]) -> tuple[Succession, ...]:
    """Those that a record carries after one more `rekeyed`."""
    succession = Succession.checked(rekeyed)
    if earlier and succession.old != earlier[-1].new:
        raise Unsound("the succession does not start from the key that the last one passed to")
    if len(earlier) >= MAX_SUCCESSIONS:
        raise Unsound(f"a record carries at most {MAX_SUCCESSIONS} successions")
    return (*earlier, succession)


def all_successions(successions: Iterable[Succession]) -> Iterator[Succession]:
    for succession in successions:
        yield succession
        if isinstance(succession, Restoration):
            yield from succession.forsaken


def read_successions(content: bytes) -> list[Succession]:
    """Reads the answer to `GET /api/v1/keys`. Raises `UnreadableFile` unless every succession holds."""
    try:
        return [Succession.checked(line) for line in list_of(json_document(content), "successions", dict)]
    except Unsound as error:
        raise UnreadableFile(str(error)) from None


def linked_keys(key: str, successions: Iterable[Succession]) -> set[str]:
    """The key, and all that came before or after it at the same host. Give only checked successions."""
    neighbours: dict[str, list[str]] = {}
    for succession in all_successions(successions):
        neighbours.setdefault(succession.old, []).append(succession.new)
        neighbours.setdefault(succession.new, []).append(succession.old)
    found, waiting = set(), [key.lower()]
    while waiting:
        found.add(linked := waiting.pop())
        waiting += neighbours.pop(linked, ())
    return found


def trusted_keys(written: str, signers: Iterable[object], successions: Sequence[Succession]) -> set[str]:
    """As `linked_keys`, for a key or a fingerprint. `signers` are the keys that a file claims to be signed with."""
    met = [*signers, *(key for link in all_successions(successions) for key in (link.old, link.new))]
    meant = {key for key in met if isinstance(key, str) and names_key(written, key)}
    return {linked for key in meant for linked in linked_keys(key, successions)}


def _declared(succession: Succession, since: int) -> str:
    return f"fairtable-restore-1 {succession.old} {succession.new} {succession.at} {since}"


def _text(old: str, new: str, at: int) -> str:
    return f"fairtable-succession-1 {old} {new} {at}"
