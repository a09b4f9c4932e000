"""The file that "Keep my proof" saves: what a player's device knows, and then a record or a bundle."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import orjson

from fairtable_record.errors import UnreadableFile, Unsound, hex_bytes, list_of, required
from fairtable_record.event import Event
from fairtable_record.keys import Succession
from fairtable_record.restore_gaps import events_beside
from fairtable_record.signing import Receipt

FORMAT = 1
MOST_KEPT_LINES = 100_000

Line = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Proof:
    """What stands before the record. Nobody signs it, so it is as good as the keeping of the file."""

    host_key: str | None = None
    """As the device first saw it."""
    player_keys: tuple[str, ...] = ()
    receipts: tuple[Receipt, ...] = ()
    successions: tuple[Succession, ...] = ()
    events: dict[str, Event] = field(default_factory=dict, hash=False)
    """Those that were kept beside their receipts, by hash."""

    @classmethod
    def read(cls, head: list[Line]) -> Proof:
        """`head` is as `split_proof` gives it. Raises `UnreadableFile` unless every signature in it holds."""
        if not head:
            return cls()
        header, receipts, successions = head[0], [], []
        number = 1
        try:
            if required(header, "proof", int) != FORMAT:
                raise Unsound(f"format {header['proof']} is not known; a newer fairtable may read it")
            host_key = None if header.get("host_key") is None else hex_bytes(header, "host_key", 32)
            keys = [hex_bytes({"player_keys": key}, "player_keys", 32) for key in list_of(header, "player_keys", str)]
            for line in head[1:]:
                number += 1
                if "receipt" in line:
                    receipts.append(Receipt.checked(required(line, "receipt", dict)))
                else:
                    successions.append(Succession.checked(required(line, "succession", dict)))
        except Unsound as error:
            raise UnreadableFile(f"line {number} of the proof: {error}") from None
        return cls(host_key, tuple(keys), tuple(receipts), tuple(successions), events_beside(head))

    def before(self, record: bytes) -> bytes:
        """The whole file. `record` may be a bundle."""
        lines: list[Line] = [{"proof": FORMAT, "host_key": self.host_key, "player_keys": self.player_keys}]
        lines += [{"succession": succession} for succession in self.successions]
        for receipt in self.receipts:
            lines.append({"receipt": receipt} | ({"event": e} if (e := self.events.get(receipt.hash)) else {}))
        return b"".join(orjson.dumps(line) + b"\n" for line in lines) + record

    def check_host(self, host_keys: set[str], receipted: bool) -> None:
        """A site that was set up afresh has a new key too. The device's own receipts show that it has met that one."""
        if self.host_key and self.host_key not in host_keys and not receipted:
            raise Unsound(f"the seal was not made with key {self.host_key}, which the proof file has for the host")


def is_proof_header(line: Line) -> bool:
    return "proof" in line and "prev" not in line


def split_proof(file: Iterable[Line]) -> tuple[list[Line], Line, Iterator[Line]]:
    """A proof's own lines, if the file is one; the first line of the record; and all the lines of the record."""
    lines = iter(file)
    if not is_proof_header(first := next(lines)):
        return [], first, chain([first], lines)
    head = [first]
    for line in lines:
        if "prev" in line or not ("receipt" in line or "succession" in line):
            return head, line, chain([line], lines)
        if len(head) > MOST_KEPT_LINES:
            raise UnreadableFile(f"it has more than {MOST_KEPT_LINES} receipts and successions")
        head.append(line)
    raise UnreadableFile("no record follows the proof's receipts: the file is cut short")
