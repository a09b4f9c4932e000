"""Chat's part of the service's wiring."""

import asyncio

from fairtable_messages.chat.blocks import BlockStore
from fairtable_messages.chat.changes import ChatChanges
from fairtable_messages.chat.directory import Directory
from fairtable_messages.chat.message_store import MessageStore
from fairtable_messages.chat.moderation import Moderation
from fairtable_messages.chat.moderation_log import ModerationLog
from fairtable_messages.chat.notices import ChatNotices
from fairtable_messages.chat.player_data import PlayerChatData
from fairtable_messages.chat.reading import ChatReading
from fairtable_messages.chat.rpc import ChatRpc
from fairtable_messages.chat.writing import ChatWriting
from fairtable_messages.inbox.inbox import Inbox
from fairtable_messages.personal_data import PersonalData
from fairtable_proto.v1.chat_pb2_grpc import add_ChatServiceServicer_to_server
from fairtable_runtime.retries import attempt
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings
from fairtable_runtime.storage import EventStore

EXPIRE_EVERY_SECONDS = 3600


def wire_chat(service: Service[ServiceSettings], store: EventStore, inbox: Inbox, personal_data: PersonalData) -> None:
    engines = {name: service.channel(name) for name in service.settings.engines}
    directory = Directory(service.channel("accounts"), service.channel("tournaments"), engines)
    messages, blocks, log = MessageStore(store), BlockStore(store), ModerationLog(store)
    changes, notices = ChatChanges(), ChatNotices(inbox)
    reading = ChatReading(directory, messages, blocks, log)
    writing = ChatWriting(directory, messages, blocks, log, changes, notices, reading)
    moderation = Moderation(directory, messages, log, changes, notices, reading)
    rpc = ChatRpc(reading, writing, moderation, blocks, changes, directory)
    service.add_servicer(add_ChatServiceServicer_to_server, rpc)
    personal_data.add("chat", data := PlayerChatData(moderation, blocks))
    personal_data.on_sign_in(data.hand_over)

    async def erase_expired() -> None:
        while True:
            with attempt("erase old chat messages"):
                await messages.erase_expired()
            await asyncio.sleep(EXPIRE_EVERY_SECONDS)

    service.add_task(erase_expired)
