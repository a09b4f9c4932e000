"""Deleting, reporting, silencing and switching. A tournament's officials moderate it, and the site's the rest."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass, field

from fairtable_api.chat import ChatModeration, ChatReport, Silence
from fairtable_api.common import Player
from fairtable_messages.chat.changes import ChatChanges
from fairtable_messages.chat.directory import Directory
from fairtable_messages.chat.message_store import Message, MessageStore
from fairtable_messages.chat.moderation_log import DELETED, DISMISSED, SILENCED, SWITCHED, ModerationLog, event
from fairtable_messages.chat.notices import ChatNotices
from fairtable_messages.chat.reading import ChatReading
from fairtable_messages.chat.rooms import SITE, Membership, Room, TournamentPeople
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import EventRecord

MOST_REPORTS, MOST_REPORTS_BY_ONE = 1000, 20
MOST_LISTED = 100


def _event_about(topic: str, by: str, message: Message) -> EventRecord:
    return event(topic, by, room=message.room, message=message.id, author=message.author.id)


def _not_a_moderator() -> ApiError:
    return ApiError("forbidden", "that is for a tournament's directors and arbiters, or the site's admins and arbiters")


@dataclass
class Moderation:
    directory: Directory
    messages: MessageStore
    log: ModerationLog
    changes: ChatChanges
    notices: ChatNotices
    reading: ChatReading
    _reporting: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while reports are counted, for their limits or their notice."""

    async def delete(self, room: Room, id: int, by: str) -> None:
        """Deleting what is gone already is harmless."""
        membership = await self.directory.membership(room)
        member = membership.members.get(by)
        async with self.messages.lock(room.id):
            if not (message := await self._find(membership, id, by)):
                return
            own = by == message.author.id or bool(member and member.key == message.member)
            if not own and not await self._moderates(membership, message, by):
                raise _not_a_moderator() if member else membership.refusal()
            # Its author cannot make a report go away, though the words do.
            kept = own and message.report == "waiting"
            rows = message.model_copy(update={"text": ""}).rows() if kept else message.removal()
            await self.messages.commit(rows, [] if own else [_event_about(DELETED, by, message)])
            self.changes.deleted(message, membership.members)
        if message.report == "waiting":
            await self.reports_changed(message.scope)
        if room.kind == "line":
            unread = await self.reading.unread_counts(room.id, list(membership.members.values()))
            await self.notices.line_read(room, [player for player, count in unread.items() if not count])

    async def report(self, room: Room, id: int, by: str) -> None:
        membership = await self.directory.membership(room, only=[by])
        member = membership.member(by)
        async with self.messages.lock(room.id):
            if not (message := await self.messages.get(room.id, id)):
                raise ApiError("not_found", "that message has been deleted", "no_such_message")
            if message.member == member.key:
                raise ApiError("invalid", "that message is your own; you can delete it")
            if message.report == "dismissed":
                return
            tournament = None if message.scope == SITE else membership.tournament
            moderators = await self._moderators(tournament)
            reporters = sorted({*message.reporters, member.key})
            rows = message.model_copy(update={"report": "waiting", "reporters": reporters}).rows()
            async with self._reporting:
                if not message.report:
                    _check_room_for_report((await self.messages.reported_to(message.scope)).values(), by)
                    rows.append(message.report_row(by))
                await self.messages.commit(rows)
                await self.notices.reports_wait(tournament, moderators - {message.author.id})
        self.changes.tell(moderators, "chat_reports")

    async def dismiss(self, room: Room, id: int, by: str) -> None:
        membership = await self.directory.membership(room, only=[by])
        async with self.messages.lock(room.id):
            if not (message := await self._find(membership, id, by)):
                return
            official = membership.is_official(by) if message.scope != SITE else await self._moderates_site(by)
            if not official or by == message.author.id:
                raise _not_a_moderator() if by in membership.members else membership.refusal()
            if message.report != "waiting":
                return
            kept = message.model_copy(update={"report": "dismissed", "reporters": []})
            rows = message.removal() if message.deleted else [*kept.rows(), message.report_row(None)]
            await self.messages.commit(rows, [_event_about(DISMISSED, by, message)])
        await self.reports_changed(message.scope)

    async def reports_changed(self, scope: str) -> None:
        async with self._reporting:
            if not await self.messages.reported_to(scope):
                await self.notices.reports_settled(scope)

    async def overview(self, scope: str, reader: str) -> ChatModeration:
        silenced = await self.log.silences(scope)
        tournament = await self._moderated(scope, reader, everyone=bool(silenced))
        if tournament:
            players = {m.key: Player(id=m.player, name=m.name) for m in tournament.members.values()}
        else:
            players = {id: await self.directory.player(id) for id in silenced}
        reported = await self.messages.get_many(await self.messages.reported_to(scope))
        reports = [_report_of(message) for message in reported if message.author.id != reader]
        return ChatModeration(
            tournament=tournament.id if tournament else None,
            switches=await self.log.switches(tournament) if tournament else None,
            reports=reports[:MOST_LISTED],
            waiting=len(reports),
            silences=[Silence(player=players[key], until=until) for key, until in silenced.items() if key in players],
        )

    async def switch(self, scope: str, by: str, wanted: dict[str, bool]) -> None:
        if not (tournament := await self._moderated(scope, by, everyone=True)):
            raise ApiError("invalid", "only a tournament has switches")
        present = dict(await self.log.switches(tournament))
        if changed := {switch: on for switch, on in wanted.items() if on != present[switch]}:
            await self.log.add(event(SWITCHED, by, tournament=scope, switches=changed))
            self.changes.tell(tournament.members, "chat_changed")

    async def silence(self, scope: str, by: str, player: str, seconds: int) -> None:
        if not (tournament := await self._moderated(scope, by, [player])):
            whom = (await self.directory.player(player)).id
        elif not (member := tournament.members.get(player)):
            raise ApiError("no_such_entrant", "that player has no entry in this tournament")
        elif member.official and seconds:
            raise ApiError("forbidden", "a director or an arbiter cannot be silenced; take them off the staff")
        else:
            whom = member.key
        if player == by and not tournament:
            raise ApiError("forbidden", "another moderator must do that")
        if seconds or await self.log.silenced_until(scope, whom):
            until = now() + seconds * 1000 if seconds else 0
            await self.log.add(event(SILENCED, by, scope=scope, whom=whom, player=player, until=until))
            self.changes.tell([player], "chat_changed")
            await self.notices.silenced(tournament, player, until)

    async def _find(self, membership: Membership, id: int, by: str) -> Message | None:
        """A stranger is refused whether the message is there or not."""
        message = await self.messages.get(membership.room.id, id)
        insider = by in membership.members or membership.is_official(by)
        if not message and not insider and not await self._moderates_site(by):
            raise membership.refusal()
        return message

    async def _moderates(self, membership: Membership, message: Message, player: str) -> bool:
        if message.scope == SITE and message.report == "waiting":
            # The staff cannot settle a report about one of themselves.
            return await self._moderates_site(player)
        return membership.is_official(player) if membership.tournament else await self._moderates_site(player)

    async def _moderates_site(self, player: str) -> bool:
        return player in await self.directory.site_moderators()

    async def _moderators(self, tournament: TournamentPeople | None) -> set[str]:
        if not tournament:
            return await self.directory.site_moderators()
        return {id for id, member in tournament.members.items() if member.official and not member.invited}

    async def _moderated(
        self, scope: str, by: str, players: Collection[str] = (), everyone: bool = False
    ) -> TournamentPeople | None:
        """The scope's tournament, if it is not the site. It refuses anyone who does not moderate there."""
        tournament = None if scope == SITE else await self.directory.tournament(scope, players, everyone=everyone)
        if not (tournament.is_official(by) if tournament else await self._moderates_site(by)):
            raise _not_a_moderator()
        return tournament


def _check_room_for_report(first_reporters: Collection[str], by: str) -> None:
    if sum(reporter == by for reporter in first_reporters) >= MOST_REPORTS_BY_ONE:
        detail = f"{MOST_REPORTS_BY_ONE} of your reports are waiting already; you can still block the player"
        raise ApiError("not_now", detail, "too_many_reports")
    if len(first_reporters) >= MOST_REPORTS:
        detail = f"{MOST_REPORTS} reports are waiting for the moderators already; you can still block the player"
        raise ApiError("not_now", detail, "too_many_reports")


def _report_of(message: Message) -> ChatReport:
    return ChatReport(
        room=message.room,
        kind=Room.named(message.room).kind,
        tournament=message.tournament,
        message=message.id,
        at=message.at,
        author=message.author,
        text=message.text or None,
        reporters=len(message.reporters),
    )
