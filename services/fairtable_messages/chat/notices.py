"""What chat puts into inboxes. No notice has the words of a message."""

from collections.abc import Collection, Sequence

from fairtable_api.common import Player
from fairtable_api.inbox import Notice
from fairtable_messages.chat.message_store import Message
from fairtable_messages.chat.rooms import SITE, Room, TournamentPeople
from fairtable_messages.inbox.inbox import Inbox
from fairtable_runtime.asyncutil import now


def _line(room: Room) -> str:
    return f"director_message/{room.subject}/{room.entrant}/"


class ChatNotices:
    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox

    async def line_written(self, message: Message, tournament: TournamentPeople, players: Collection[str]) -> None:
        room = Room.named(message.room)
        notice = Notice(
            id=f"{_line(room)}{message.id}",
            kind="director_message",
            at=message.at,
            link=f"/t/{tournament.id}/chat?line={room.entrant}",
            tournament=tournament.id,
            tournament_name=tournament.name,
            players=[Player(id=message.author.id, name=tournament.members[message.author.id].name)],
        )
        await self._inbox.tell_of_director_message(list(players), _line(room), notice)

    async def line_read(self, room: Room, players: Sequence[str]) -> None:
        if players:
            await self._inbox.withdraw(_line(room), players, done=True)

    async def reports_wait(self, tournament: TournamentPeople | None, moderators: Collection[str]) -> None:
        """Whoever has not read the last such notice gets no second."""
        reports = f"chat_report/{tournament.id if tournament else SITE}/"
        notice = Notice(
            id=f"{reports}{now()}",
            kind="chat_report",
            at=now(),
            link=f"/t/{tournament.id}/chat?moderation" if tournament else "/cases",
            tournament=tournament.id if tournament else None,
            tournament_name=tournament.name if tournament else None,
        )
        await self._inbox.tell_of_director_message(list(moderators), reports, notice)

    async def reports_settled(self, scope: str) -> None:
        await self._inbox.withdraw(f"chat_report/{scope}/", done=True)

    async def silenced(self, tournament: TournamentPeople | None, player: str, until: int) -> None:
        """With an `until` of zero, the notice is only taken back."""
        silences = f"silenced/{tournament.id if tournament else SITE}/{player}/"
        await self._inbox.withdraw(silences)
        if until:
            notice = Notice(
                id=f"{silences}{until}",
                kind="silenced",
                at=now(),
                link=f"/t/{tournament.id}/chat" if tournament else "/account",
                tournament=tournament.id if tournament else None,
                tournament_name=tournament.name if tournament else None,
                deadline=until,
            )
            await self._inbox.add([player], notice, until)
