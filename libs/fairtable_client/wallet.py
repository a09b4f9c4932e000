"""Checks each acknowledgement, and keeps it: a receipt is a player's proof against a rewritten record."""

import os
from collections import deque
from dataclasses import asdict
from pathlib import Path
from typing import Any

import orjson

from fairtable_client.errors import BadReceipt
from fairtable_client.shapes import Answer, Json
from fairtable_record import Event, Receipt, Succession, Unsound, linked_keys

KEPT_IN_MEMORY = 10_000


def checked(answer: Json, match: str, type: str, sent: dict[str, Any]) -> Answer:
    """Raises `BadReceipt` unless the signature covers an event of this type that says what was sent."""
    try:
        event, receipt = Event.checked(answer["event"]), Receipt.checked(answer["receipt"])
    except (Unsound, KeyError, AttributeError) as error:
        raise BadReceipt(f"the server's receipt does not hold: {error}") from None
    if (receipt.match, receipt.seq, receipt.hash) != (match, event.seq, event.hash) or event.match != match:
        raise BadReceipt("the server's receipt is for another event than the one it showed")
    stored = {"type": event.type, **event.data}
    if stored.get("action") != sent.get("action") and "sent" in stored:
        # The host wrote the action in canonical form. The verifier checks that the two mean the same.
        stored["action"] = stored["sent"]
    for name, value in {"type": type, **sent}.items():
        if stored.get(name) != value:
            raise BadReceipt(f"{name} was sent as {value!r}, but the server stored {stored.get(name)!r}")
    return Answer(event, receipt)


def vouched_for(keys: Json) -> set[str]:
    try:
        return linked_keys(keys["key"], [Succession.checked(line) for line in keys["successions"]])
    except (Unsound, KeyError, AttributeError, TypeError) as error:
        raise BadReceipt(f"the server's list of keys does not hold: {error}") from None


class Wallet:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._answers: deque[Answer] = deque(maxlen=KEPT_IN_MEMORY)

    def keep(self, answer: Answer) -> None:
        self._answers.append(answer)
        if file := self.file(answer.event.match):
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Until the match ends these lines hold secrets, such as the cards kept.
            with open(file, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as kept:
                kept.write(orjson.dumps({**asdict(answer.receipt), "event": answer.event}) + b"\n")

    def file(self, match: str) -> Path | None:
        """Where a match's receipts are written, ready for `fairtable verify --receipt`."""
        name = "".join(letter if letter.isalnum() else "-" for letter in match)
        return self._folder / f"{name}.receipts.jsonl" if self._folder else None

    def answers(self, match: str) -> list[Answer]:
        return [answer for answer in self._answers if answer.event.match == match]

    def receipts(self, match: str) -> list[Receipt]:
        return [answer.receipt for answer in self.answers(match)]
