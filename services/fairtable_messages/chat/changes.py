"""What the live connections are to be told. A gateway gets each change once, however many it must pass it to."""

import secrets
from collections.abc import Iterable

import orjson
from cachetools import FIFOCache

from fairtable_messages.chat.message_store import Message
from fairtable_messages.chat.rooms import Room
from fairtable_proto.v1.chat_pb2 import AwaitChatChangesResponse, ChatChange
from fairtable_runtime.change_feed import ChangeFeed

MOST_KEPT = 1000


class ChatChanges:
    def __init__(self) -> None:
        self._feed = ChangeFeed()
        self._kept: FIFOCache[str, ChatChange] = FIFOCache(MOST_KEPT)

    def sent(self, message: Message, players: Iterable[str]) -> None:
        text = orjson.dumps({"type": "chat_message", "message": message.view().model_dump()})
        self._add(_id_of(message), Room.named(message.room).subject, players, text)

    def deleted(self, message: Message, players: Iterable[str]) -> None:
        """It takes the place of the message's own change, so that no gateway gets the text afterwards."""
        text = orjson.dumps({"type": "chat_deleted", "room": message.room, "id": message.id})
        self._add(_id_of(message), Room.named(message.room).subject, players, text)

    def rewritten(self, room: str, messages: Iterable[Message]) -> None:
        """For a change that is made without asking who is in the room."""
        for message in messages:
            self._kept.pop(_id_of(message), None)
        self._add(secrets.token_hex(8), Room.named(room).subject, (), b"")

    def tell(self, players: Iterable[str], type: str, **fields: object) -> None:
        """Whatever chat they are watching."""
        self._add(secrets.token_hex(8), "", players, orjson.dumps({"type": type} | fields))

    async def since(self, cursor: str, seconds: float) -> AwaitChatChangesResponse:
        ids = await self._feed.since(cursor, seconds)
        if ids is None or any(id not in self._kept for id in ids):
            return AwaitChatChangesResponse(all=True, next=self._feed.cursor)
        changes = [self._kept[id] for id in dict.fromkeys(reversed(ids))]
        return AwaitChatChangesResponse(changes=changes, next=self._feed.cursor)

    def _add(self, id: str, subject: str, players: Iterable[str], message: bytes) -> None:
        self._kept[id] = ChatChange(subject=subject, players=players, message=message)
        self._feed.add([id])


def _id_of(message: Message) -> str:
    return f"{message.room} {message.id}"
