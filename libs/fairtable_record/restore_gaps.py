"""What a declared restore can account for. It is the host's word, and it covers no more than it says."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from fairtable_record.errors import Fault, Unsound
from fairtable_record.event import Event
from fairtable_record.keys import Restoration, Succession, all_successions, linked_keys
from fairtable_record.reading import json_lines
from fairtable_record.signing import Receipt

IN_FLIGHT_MS = 60_000
"""An event is dated on arrival, so one from this long before a backup may still have missed it."""


class Loss(NamedTuple):
    """A receipt for an event that the host says was not in the backup."""

    receipt: Receipt
    restoration: Restoration


def superseded(restoration: Restoration, successions: Sequence[Succession]) -> set[str]:
    """The keys whose signatures the restore may have lost: all of the host's but its new key and those after it."""
    others = [link.bare for link in all_successions([restoration, *successions]) if link.new != restoration.new]
    return linked_keys(restoration.old, others) - linked_keys(restoration.new, others)


def loss_of(receipt: Receipt, restores: Iterable[tuple[int, Restoration]], known: Sequence[Succession]) -> Loss | None:
    """Each restore comes with the last `seq` of the match that its backup held."""
    return next(
        (Loss(receipt, r) for kept, r in restores if receipt.seq > kept and receipt.key in superseded(r, known)), None
    )


def receipted_events(content: bytes) -> dict[str, Event]:
    """By hash, the events that a file of receipts holds beside them."""
    return events_beside(json_lines(content))


def events_beside(lines: Iterable[dict[str, Any]]) -> dict[str, Event]:
    events = {}
    for line in lines:
        if isinstance(line.get("event"), dict):
            with suppress(Unsound):
                event = Event.checked(line["event"])
                events[event.hash] = event
    return events


def disproved(loss: Loss, event: Event | None) -> Fault | None:
    """The fault, if the event is too old to have missed the backup. A receipt bears no time, but its event does."""
    if event and (early := loss.restoration.since - event.at) > IN_FLIGHT_MS:
        why = f"the host puts this event down to a restore, but it is {early // 1000} s older than the backup"
        return Fault(loss.receipt.seq, why)
    return None
