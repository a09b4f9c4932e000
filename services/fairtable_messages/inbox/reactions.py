"""What the inboxes do with other services' facts."""

from collections import Counter
from collections.abc import Iterable, Sequence

from fairtable_domain.notices import DAY, HOUR, Change, NewNotice, changes_in
from fairtable_messages.chat.blocks import BlockStore
from fairtable_messages.inbox import names
from fairtable_messages.inbox.edit import InboxEdit
from fairtable_messages.inbox.entries import key_of
from fairtable_messages.inbox.inbox import Inbox
from fairtable_messages.inbox.matches import MatchEvent
from fairtable_messages.inbox.names import Labels, NoticeNames
from fairtable_messages.inbox.producers import Producers
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_runtime.asyncutil import now
from fairtable_runtime.storage import Tracking

LATE_MS = 5000
"""A fact that is older than this may be undone by one that is still to be read."""
MOST_CHALLENGES_FROM_ONE, MOST_CHALLENGES_AN_HOUR = 3, 10
"""That one player is told of and has not accepted: from one sender in a day, and from everyone in an hour."""


class InboxReactions:
    def __init__(self, inbox: Inbox, notice_names: NoticeNames, producers: Producers, blocks: BlockStore) -> None:
        self._inbox, self._names, self._producers, self._blocks = inbox, notice_names, producers, blocks

    def wants_notices(self, fact: Fact) -> bool:
        return fact.HasField("notices_changed") or fact.HasField("tables_numbered")

    async def take_notices(self, facts: Sequence[Fact], position: Tracking) -> None:
        async with self._inbox.editing(position) as edit:
            await edit.apply([change for fact in facts for change in _held_if_late(edit, fact.at, changes_in(fact))])
            for fact in facts:
                if fact.HasField("tables_numbered"):
                    edit.other_records.append(names.record_of(fact))
                    self._producers.tables_asked_at = fact.at

    async def follow_matches(self, facts: Sequence[Fact], position: Tracking) -> None:
        events = [MatchEvent(fact) for fact in facts]
        labels = await self._labels_for(events)
        async with self._inbox.editing(position) as edit:
            changes = [_held_if_late(edit, event.at, event.changes(labels)) for event in events]
            await edit.load_for(change for some in changes for change in some)
            for event, some in zip(events, changes, strict=True):
                await _withdraw_what_has_passed(edit, event, some)
                if event.puts_off_seating:
                    await _put_off_challenge(edit, event)
                await edit.apply([await _without_pestering(edit, change, self._blocks) for change in some])

    async def _labels_for(self, events: Sequence[MatchEvent]) -> Labels:
        events = [event for event in events if event.tournament]
        ids = {event.tournament or "" for event in events}, {event.match for event in events}
        labels = await self._names.labels(*ids)
        if any(event.match not in labels.tables and event.seating_deadline > now() for event in events):
            # The engine's fact has overtaken the tournament's.
            await self._producers.consumers["tournaments"].catch_up()
            return await self._names.labels(*ids)
        return labels

    def wants_sign_ins(self, fact: Fact) -> bool:
        return fact.HasField("guest_signed_in")

    async def pass_to_accounts(self, facts: Sequence[Fact], position: Tracking) -> None:
        async with self._inbox.editing(position) as edit:
            for fact in facts:
                guest, account = fact.guest_signed_in.guest, fact.guest_signed_in.account.id
                held = sorted(await edit.inbox_of(guest), key=lambda entry: entry.number)
                await edit.load(key_of(account, entry.notice.id) for entry in held)
                for entry in held:
                    edit.remove(entry)
                    if not edit.get((moved := entry.changed(player=account)).key):
                        (edit.show if entry.number else edit.put)(moved)


def _held_if_late(edit: InboxEdit, at: int, changes: Iterable[Change]) -> list[Change]:
    """A notice that waits is shown only once the backlog has been read, and is gone if that withdraws it."""
    if edit.at - at < LATE_MS:
        return list(changes)
    return [c._replace(not_before=max(c.not_before, edit.at)) if isinstance(c, NewNotice) else c for c in changes]


async def _withdraw_what_has_passed(edit: InboxEdit, event: MatchEvent, changes: Sequence[Change]) -> None:
    """A frame says whose turn it is and who holds each seat, but not whose it was before."""
    ids = [f"your_turn/{event.match}/", f"little_time/{event.match}/"] if event.has_turns else []
    ids += [f"table_ready/{event.match}", f"challenge/{event.match}"] if event.reassigned else []
    holding = {key_of(player, c.notice.id) for c in changes if isinstance(c, NewNotice) for player in c.players}
    for id in ids:
        for entry in await edit.standing(id):
            if entry.key not in holding:
                edit.withdraw(entry, done=event.was_a_move and event.at < entry.stale_after)


async def _put_off_challenge(edit: InboxEdit, event: MatchEvent) -> None:
    """That frame does not name the challenger, so the notice cannot be made again from it."""
    for entry in await edit.standing(f"challenge/{event.match}"):
        notice = entry.notice.model_copy(update={"deadline": event.seating_deadline})
        edit.put(entry.changed(notice=notice, stale_after=event.seating_deadline))


async def _without_pestering(edit: InboxEdit, change: Change, blocks: BlockStore) -> Change:
    """A challenge that raises no notice is still a call, and is listed among the player's tables."""
    if not isinstance(change, NewNotice) or change.notice.kind != "challenge" or change.stale_after <= edit.at:
        return change
    sender, told = change.notice.players[0].id, []
    for player in set(change.players).difference(await blocks.blockers_of(sender)):
        unaccepted = (
            e.notice for e in await edit.inbox_of(player) if e.notice.kind == "challenge" and e.state != "done"
        )
        others = [notice for notice in unaccepted if notice.id != change.notice.id and edit.at - notice.at < DAY]
        senders = Counter(notice.players[0].id for notice in others)
        this_hour = sum(edit.at - notice.at < HOUR for notice in others)
        if senders[sender] < MOST_CHALLENGES_FROM_ONE and this_hour < MOST_CHALLENGES_AN_HOUR:
            told.append(player)
    return change._replace(players=told)
