"""A room as one member sees it, and what they have not read."""

import asyncio
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import orjson

from fairtable_api.chat import CaseChat, Chat, DirectorLine, DirectorLines
from fairtable_messages.chat.blocks import BlockStore
from fairtable_messages.chat.directory import Directory
from fairtable_messages.chat.message_store import Mark, Message, MessageStore
from fairtable_messages.chat.moderation_log import ModerationLog
from fairtable_messages.chat.permissions import standing_of
from fairtable_messages.chat.rooms import Member, Room
from fairtable_proto.v1.chat_pb2 import ChatChange, ChatWatcher
from fairtable_runtime.rpc import ApiError

PAGE = 100


def unread_among(messages: Iterable[Message], member: Member, mark: Mark) -> list[Message]:
    if mark.muted:
        return []
    return [each for each in messages if each.id > mark.read and each.member != member.key and not each.deleted]


@dataclass
class ChatReading:
    directory: Directory
    messages: MessageStore
    blocks: BlockStore
    log: ModerationLog

    async def chat(self, room: Room, reader: str, before: int) -> Chat:
        membership = await self.directory.membership(room, only=[reader])
        member = membership.member(reader)
        standing, blocked = await standing_of(self.log, membership, reader), await self.blocks.blocked_by(reader)
        mark = await self.messages.mark(room.id, member.key)
        written = [each for each in await self.messages.in_room(room.id) if not each.deleted]
        wanted = [each for each in written if each.author.id not in blocked]
        asked = [each for each in wanted if not before or each.id < before]
        return Chat(
            room=room.id,
            kind=room.kind,
            messages=[each.view() for each in asked[-PAGE:]],
            earlier=len(asked) > PAGE,
            hidden=len(written) - len(wanted),
            unread=len(unread_among(wanted, member, mark)),
            member=member.key,
            muted=mark.muted,
            off=standing.off,
            silenced_until=standing.silenced_until or None,
            may_write=standing.refusal is None,
            may_moderate=room.kind != "table" and member.official,
        )

    async def case_chat(self, match: str) -> CaseChat:
        return CaseChat(messages=[each.view() for each in await self.messages.in_room(match) if not each.deleted])

    async def lines(self, tournament: str, reader: str) -> DirectorLines:
        last_ids = await self.messages.last_ids_of_lines(tournament)
        rooms = [Room.named(id) for id in last_ids]
        members = (await self.directory.tournament(tournament, entrants=[room.entrant for room in rooms])).members
        if reader not in members or members[reader].role != "director":
            raise ApiError("forbidden", "in this tournament that is for its directors")
        unread = await self._unread_on_lines(last_ids, members[reader])
        names = {member.entrant: member.name for member in members.values()}
        lines = [
            DirectorLine(room=id, entrant=entrant, name=names[entrant], at=last_ids[id], unread=unread.get(id, 0))
            for id, _, _, entrant in rooms
            if entrant in names
        ]
        return DirectorLines(lines=sorted(lines, key=lambda line: (not line.unread, -line.at)))

    async def unread(self, watchers: Sequence[ChatWatcher]) -> list[ChatChange]:
        """However many tables a round opens, those that nobody has written at cost one read between them."""
        by_subject: dict[Room, set[str]] = {}
        for watcher in watchers:
            with suppress(ApiError):
                by_subject.setdefault(Room.named(watcher.subject), set()).add(watcher.player)
        used = await self.messages.used_among(by_subject)
        counted = await asyncio.gather(*(self._unread_in(subject, by_subject[subject]) for subject in used))
        return [change for changes in counted for change in changes]

    async def _unread_in(self, room: Room, players: Collection[str]) -> list[ChatChange]:
        # One engine that is away must not hold up the counts of everyone else.
        with suppress(ApiError):
            subject = room.id
            membership = await self.directory.membership(room, only=players)
            members = [membership.members[player] for player in players if player in membership.members]
            counts = await self.unread_counts(subject, members)
            last_ids = await self.messages.last_ids_of_lines(subject) if room.kind == "tournament" else {}
            changes = []
            for member in members:
                own = {id: last for id, last in last_ids.items() if _is_on_line(member, id)}
                rooms = {subject: counts[member.player]} | await self._unread_on_lines(own, member)
                unread = {"type": "chat_unread", "subject": subject, "rooms": {id: n for id, n in rooms.items() if n}}
                changes.append(ChatChange(subject=subject, players=[member.player], message=orjson.dumps(unread)))
            return changes
        return []

    async def unread_counts(self, room: str, members: Sequence[Member]) -> dict[str, int]:
        """By player."""
        marks = await self.messages.marks([(room, member.key) for member in members])
        messages = await self.messages.in_room(room, after=min((mark.read for mark in marks.values()), default=0))
        unread = {member.player: unread_among(messages, member, marks[room, member.key]) for member in members}
        # Blocks take one read a player, so they are read for whichever are fewer: the readers or the authors.
        readers, authors = [player for player in unread if unread[player]], {each.author.id for each in messages}
        if len(readers) < len(authors):
            blocks = {(reader, author) for reader in readers for author in await self.blocks.blocked_by(reader)}
        else:
            blocks = {(reader, author) for author in authors for reader in await self.blocks.blockers_of(author)}
        return {player: sum((player, each.author.id) not in blocks for each in unread[player]) for player in unread}

    async def _unread_on_lines(self, last_ids: dict[str, int], member: Member) -> dict[str, int]:
        marks = await self.messages.marks([(id, member.key) for id in last_ids])
        behind = [id for id, last in last_ids.items() if last > marks[id, member.key].read]
        return {id: (await self.unread_counts(id, [member]))[member.player] for id in behind}


def _is_on_line(member: Member, line: str) -> bool:
    return member.role == "director" or line.endswith(f"-{member.entrant}")
