"""Chat, for a player and for a moderator."""

import secrets
from collections.abc import AsyncGenerator
from contextlib import aclosing
from urllib.parse import quote

from fairtable_client import schema
from fairtable_client.connection import Connection


def _part(id: str) -> str:
    return quote(id, safe="")


class Room:
    def __init__(self, connection: Connection, subject: str, id: str) -> None:
        self._connection, self._subject, self.id = connection, subject, id
        self._path = f"chats/{_part(id)}"

    async def get(self, before: int | None = None) -> schema.Chat:
        """With the latest 100 messages, or those before that one."""
        return await self._connection.typed(schema.Chat, "GET", self._path + (f"?before={before}" if before else ""))

    async def send(self, text: str) -> schema.ChatMessage:
        body = {"text": text, "key": secrets.token_hex(8)}
        return await self._connection.typed(schema.ChatMessage, "POST", f"{self._path}/messages", body)

    async def follow(self, after: int = 0) -> AsyncGenerator[schema.ChatMessage, None]:
        """Each message after that one, once, and then each new one. It sits out an outage."""
        for message in await self._since(after):
            yield message
            after = message["id"]
        watch = {"type": "watch", "chat": self._subject}
        async with aclosing(self._connection.messages("live/ws", "me/calls", watch)) as heard:
            async for news in heard:
                # A pushed message can overtake the count that follows a break, so each is only a cue to fetch.
                if news["type"] == "chat_unread" or news.get("message", {}).get("room") == self.id:
                    for message in await self._since(after):
                        yield message
                        after = message["id"]

    async def mark_read(self, message: int) -> None:
        await self._connection.request("PATCH", self._path, {"read": message})

    async def mute(self, muted: bool = True) -> None:
        await self._connection.request("PATCH", self._path, {"muted": muted})

    async def delete(self, message: int) -> None:
        """Your own, or as a moderator anyone's."""
        await self._connection.request("DELETE", f"{self._path}/messages/{message}")

    async def report(self, message: int) -> None:
        await self._connection.request("POST", f"{self._path}/messages/{message}/report")

    async def dismiss_report(self, message: int) -> None:
        await self._connection.request("DELETE", f"{self._path}/messages/{message}/report")

    async def _since(self, after: int) -> list[schema.ChatMessage]:
        messages = (page := await self.get())["messages"]
        while page["earlier"] and messages[0]["id"] > after:
            messages = (page := await self.get(messages[0]["id"]))["messages"] + messages
        return [message for message in messages if message["id"] > after]


class Moderation:
    def __init__(self, connection: Connection, scope: str) -> None:
        self._connection, self._path = connection, f"moderation/{_part(scope)}"

    async def get(self) -> schema.ChatModeration:
        return await self._connection.typed(schema.ChatModeration, "GET", self._path)

    async def switch(self, *, room: bool | None = None, tables: bool | None = None) -> None:
        await self._connection.request("PATCH", f"{self._path}/switches", {"room": room, "tables": tables})

    async def silence(self, player: str, seconds: int) -> None:
        await self._connection.request("PUT", f"{self._path}/silences/{_part(player)}", {"seconds": seconds})

    async def end_silence(self, player: str) -> None:
        await self._connection.request("DELETE", f"{self._path}/silences/{_part(player)}")


class Chat:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def room(self, id: str) -> Room:
        """By a match's id, a tournament's id, or the `room` of a line or a report."""
        return Room(self._connection, id.partition("-")[0] if id.count("-") == 1 else id, id)

    def line(self, tournament: str, entrant: int) -> Room:
        """Between that entrant and the directors."""
        return self.room(f"{tournament}-{entrant}")

    async def lines(self, tournament: str) -> list[schema.DirectorLine]:
        """For a director."""
        path = f"tournaments/{_part(tournament)}/lines"
        return (await self._connection.typed(schema.DirectorLines, "GET", path))["lines"]

    async def in_case(self, case: str) -> list[schema.ChatMessage]:
        """The table's chat, for someone who may rule on the case."""
        return (await self._connection.typed(schema.CaseChat, "GET", f"cases/{_part(case)}/chat"))["messages"]

    def moderation(self, tournament: str | None = None) -> Moderation:
        """Of that tournament, or else of the site."""
        return Moderation(self._connection, tournament or "site")

    async def blocked(self) -> list[schema.Player]:
        return (await self._connection.typed(schema.Blocks, "GET", "me/blocks"))["players"]

    async def block(self, player: str) -> None:
        await self._connection.request("POST", "me/blocks", {"player": player})

    async def unblock(self, player: str) -> None:
        await self._connection.request("DELETE", f"me/blocks/{_part(player)}")
