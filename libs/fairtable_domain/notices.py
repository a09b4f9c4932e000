"""How a service puts notices into players' inboxes, and takes them back."""

import secrets
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from fairtable_api.inbox import Notice
from fairtable_proto.v1.facts_pb2 import Fact, NoticeChange, NoticeRaised, NoticesChanged, NoticeWithdrawn
from fairtable_runtime.storage import EventRecord

HOUR, DAY = 3600 * 1000, 24 * 3600 * 1000
CHANGES_TO_A_FACT = 200
"""So that a large round still fits a message on the bus."""


class NewNotice(NamedTuple):
    """A player who already has a notice with its id gets no second. Theirs takes these details."""

    players: Collection[str]
    notice: Notice
    stale_after: int
    not_before: int = 0


class Withdrawal(NamedTuple):
    """If a notice that was shown is raised again, it holds again, unless it was `done`. It is not sent again."""

    id: str
    """One that ends with `/` stands for every id that begins so."""
    players: Collection[str] = ()
    """Empty for everyone."""
    done: bool = False
    """The players did what it asked."""


Change = NewNotice | Withdrawal


def notice_records(changes: Sequence[Change], at: int, public_at: int = 0) -> list[EventRecord]:
    """To be committed together with their cause."""
    messages, records = [_message(change) for change in changes], []
    for start in range(0, len(messages), CHANGES_TO_A_FACT):
        changed = NoticesChanged(changes=messages[start : start + CHANGES_TO_A_FACT])
        fact = Fact(at=at, public_at=max(at, public_at), notices_changed=changed)
        records.append(EventRecord(f"notices {secrets.token_hex(12)}", 1, "notices_changed", b"", fact))
    return records


def changes_in(fact: Fact) -> Iterator[Change]:
    for change in fact.notices_changed.changes:
        if change.HasField("raised"):
            raised = change.raised
            notice = Notice.model_validate_json(raised.notice)
            yield NewNotice(list(raised.players), notice, raised.stale_after, raised.not_before)
        elif change.HasField("withdrawn"):
            yield Withdrawal(change.withdrawn.id, list(change.withdrawn.players), change.withdrawn.done)


def _message(change: Change) -> NoticeChange:
    if isinstance(change, Withdrawal):
        return NoticeChange(withdrawn=NoticeWithdrawn(id=change.id, players=change.players, done=change.done))
    raised = NoticeRaised(
        players=change.players,
        notice=change.notice.model_dump_json(exclude_defaults=True).encode(),
        stale_after=change.stale_after,
        not_before=change.not_before,
    )
    return NoticeChange(raised=raised)
