"""What a member does in a room: write, and mark it as read or muted."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cachetools import TTLCache

from fairtable_api.common import Player
from fairtable_domain.display_names import tidy_text
from fairtable_messages.chat.blocks import BlockStore
from fairtable_messages.chat.changes import ChatChanges
from fairtable_messages.chat.directory import Directory
from fairtable_messages.chat.message_store import Mark, Message, MessageStore, age_row
from fairtable_messages.chat.moderation_log import ModerationLog
from fairtable_messages.chat.notices import ChatNotices
from fairtable_messages.chat.permissions import standing_of
from fairtable_messages.chat.reading import ChatReading
from fairtable_messages.chat.rooms import SITE, Member, Membership, Room
from fairtable_runtime.asyncutil import monotonic, now
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import IndexRow

MOST_LINES = 10
MOST_IN_A_ROOM = 500
MOST_IN_A_BURST, BURST_MS = 100, 10_000
"""Each message goes to everyone in the room, so a crowd must not write faster than a gateway can pass it on."""
MOST_WHILE_SILENCED, SILENCED_SECONDS = 5, 3600


@dataclass
class ChatWriting:
    directory: Directory
    messages: MessageStore
    blocks: BlockStore
    log: ModerationLog
    changes: ChatChanges
    notices: ChatNotices
    reading: ChatReading
    _while_silenced: TTLCache[str, list[int]] = field(
        default_factory=lambda: TTLCache(100_000, SILENCED_SECONDS, monotonic)
    )
    """By line and member, the ids of what they have written. Deleting a message does not give its place back."""

    async def send(self, room: Room, author: Player, text: str, key: str) -> Message:
        membership = await self.directory.membership(room)
        member = membership.member(author.id)
        if (text := tidy_text(text)).count("\n") >= MOST_LINES:
            detail = f"a message has at most {MOST_LINES} lines"
            raise ApiError("invalid", detail, "too_many_lines", {"most": str(MOST_LINES)})
        listeners = await self._listeners(membership, member)
        async with self.messages.lock(room.id):
            earlier = await self.messages.in_room(room.id)
            if message := next(
                (each for each in earlier if key and (each.key, each.member) == (key, member.key)), None
            ):
                if message.text != text:
                    raise ApiError("key_reused", "this key sent another message; a new message needs a new key")
            else:
                message = await self._add(membership, author, text, key, earlier)
                self.changes.sent(message, listeners)
        # Also on a retry, since the first try may have ended between the two commits.
        if room.kind == "line" and membership.tournament:
            told = [player for player in listeners if _is_addressed(room, member, membership.members[player])]
            await self.notices.line_written(message, membership.tournament, told)
        return message

    async def mark(self, room: Room, reader: str, read: int, muted: bool | None) -> None:
        member = (await self.directory.membership(room, only=[reader])).member(reader)
        async with self.messages.lock(room.id):
            before = await self.messages.mark(room.id, member.key)
            last = await self.messages.last_id(room.id)
            mark = Mark(read=max(before.read, min(read, last)), muted=before.muted if muted is None else muted)
            if mark == before:
                return
            # A mark is erased when its room expires, so an empty room must begin to age.
            rows = [] if last else (await self.messages.next_id(room))[1]
            await self.messages.commit([*rows, mark.row(room.id, member.key)])
        if mark.muted != before.muted:
            self.changes.tell([reader], "chat_changed")
        if not (await self.reading.unread_counts(room.id, [member]))[reader]:
            self.changes.tell([reader], "chat_read", room=room.id)
            if room.kind == "line":
                await self.notices.line_read(room, [reader])

    async def _listeners(self, membership: Membership, author: Member) -> list[str]:
        muting, blocking = await self.messages.muting(membership.room.id), await self.blocks.blockers_of(author.player)
        return [id for id, member in membership.members.items() if member.key not in muting and id not in blocking]

    async def _add(
        self, membership: Membership, author: Player, text: str, key: str, earlier: Sequence[Message]
    ) -> Message:
        room, tournament, member = membership.room, membership.tournament, membership.member(author.id)
        standing = await standing_of(self.log, membership, author.id)
        if standing.refusal:
            raise standing.refusal
        if not member.official and sum(each.at > now() - BURST_MS for each in earlier) >= MOST_IN_A_BURST:
            detail = f"a room takes {MOST_IN_A_BURST} messages in {BURST_MS // 1000} s; try again in a moment"
            raise ApiError("too_fast", detail, "chat_busy", {"seconds": "2"})
        id, rows = await self.messages.next_id(room)
        if standing.silenced_until:
            self._count_while_silenced(f"{room.id} {member.key}", id)
        message = Message(
            id=id,
            room=room.id,
            tournament=tournament.id if tournament else None,
            at=now(),
            author=author,
            member=member.key,
            role=member.role,
            text=text,
            key=key,
            # The staff do not judge their own words.
            scope=tournament.id if tournament and not tournament.is_official(author.id) else SITE,
        )
        await self.messages.commit([*rows, *message.rows(), *_making_room(earlier)])
        return message

    def _count_while_silenced(self, writer: str, at: int) -> None:
        recent = [each for each in self._while_silenced.get(writer, ()) if each > at - SILENCED_SECONDS * 1000]
        if len(recent) >= MOST_WHILE_SILENCED:
            detail = f"while you are silenced, you may write to the director {MOST_WHILE_SILENCED} times an hour"
            raise ApiError("not_now", detail, "silenced_line", {"most": str(MOST_WHILE_SILENCED)})
        self._while_silenced[writer] = [*recent, at]


def _is_addressed(line: Room, author: Member, reader: Member) -> bool:
    """A director writes to the entrant, and the entrant to the directors who have accepted that role."""
    if author.entrant != line.entrant:
        return reader.entrant == line.entrant
    return reader != author and not reader.invited


def _making_room(messages: Sequence[Message]) -> list[IndexRow]:
    """One whose report waits is not counted, so that a flood cannot push the evidence out."""
    counted = [each for each in messages if each.report != "waiting"]
    oldest = counted[: max(0, len(counted) + 1 - MOST_IN_A_ROOM)]
    return [row for each in oldest for row in (*each.removal(), age_row(each.room, each.id, None))]
