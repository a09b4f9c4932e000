"""The gRPC servicer for chat."""

from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json

from fairtable_api.chat import Blocks
from fairtable_api.common import player_of
from fairtable_messages.chat.blocks import BlockStore
from fairtable_messages.chat.changes import ChatChanges
from fairtable_messages.chat.directory import Directory
from fairtable_messages.chat.moderation import Moderation
from fairtable_messages.chat.reading import ChatReading
from fairtable_messages.chat.rooms import Room
from fairtable_messages.chat.writing import ChatWriting
from fairtable_proto.v1 import chat_pb2 as pb
from fairtable_proto.v1.chat_pb2_grpc import ChatServiceServicer
from fairtable_runtime.long_poll import seconds_to_hold


@dataclass
class ChatRpc(ChatServiceServicer):
    reading: ChatReading
    writing: ChatWriting
    moderation: Moderation
    blocks: BlockStore
    changes: ChatChanges
    directory: Directory

    async def GetChat(self, request: pb.GetChatRequest, context: Any) -> pb.GetChatResponse:
        chat = await self.reading.chat(Room.named(request.room), request.reader, request.before)
        return pb.GetChatResponse(chat=to_json(chat))

    async def GetCaseChat(self, request: pb.GetCaseChatRequest, context: Any) -> pb.GetCaseChatResponse:
        return pb.GetCaseChatResponse(chat=to_json(await self.reading.case_chat(request.match)))

    async def SendChatMessage(self, request: pb.SendChatMessageRequest, context: Any) -> pb.SendChatMessageResponse:
        sent = await self.writing.send(Room.named(request.room), player_of(request.author), request.text, request.key)
        return pb.SendChatMessageResponse(message=to_json(sent.view()))

    async def DeleteChatMessage(
        self, request: pb.DeleteChatMessageRequest, context: Any
    ) -> pb.DeleteChatMessageResponse:
        await self.moderation.delete(Room.named(request.room), request.message, request.by)
        return pb.DeleteChatMessageResponse()

    async def MarkChat(self, request: pb.MarkChatRequest, context: Any) -> pb.MarkChatResponse:
        muted = request.muted if request.HasField("muted") else None
        await self.writing.mark(Room.named(request.room), request.reader, request.read, muted)
        return pb.MarkChatResponse()

    async def ListDirectorLines(
        self, request: pb.ListDirectorLinesRequest, context: Any
    ) -> pb.ListDirectorLinesResponse:
        return pb.ListDirectorLinesResponse(
            listing=to_json(await self.reading.lines(request.tournament, request.reader))
        )

    async def CountUnreadChat(self, request: pb.CountUnreadChatRequest, context: Any) -> pb.CountUnreadChatResponse:
        return pb.CountUnreadChatResponse(changes=await self.reading.unread(request.watchers))

    async def AwaitChatChanges(self, request: pb.AwaitChatChangesRequest, context: Any) -> pb.AwaitChatChangesResponse:
        return await self.changes.since(request.after, seconds_to_hold(context))

    async def ReportChatMessage(
        self, request: pb.ReportChatMessageRequest, context: Any
    ) -> pb.ReportChatMessageResponse:
        await self.moderation.report(Room.named(request.room), request.message, request.by)
        return pb.ReportChatMessageResponse()

    async def DismissChatReport(
        self, request: pb.DismissChatReportRequest, context: Any
    ) -> pb.DismissChatReportResponse:
        await self.moderation.dismiss(Room.named(request.room), request.message, request.by)
        return pb.DismissChatReportResponse()

    async def GetChatModeration(
        self, request: pb.GetChatModerationRequest, context: Any
    ) -> pb.GetChatModerationResponse:
        overview = await self.moderation.overview(request.scope, request.reader)
        return pb.GetChatModerationResponse(moderation=to_json(overview))

    async def SwitchChat(self, request: pb.SwitchChatRequest, context: Any) -> pb.SwitchChatResponse:
        wanted = {field.name: on for field, on in request.ListFields() if isinstance(on, bool)}
        await self.moderation.switch(request.tournament, request.by, wanted)
        return pb.SwitchChatResponse()

    async def SetSilence(self, request: pb.SetSilenceRequest, context: Any) -> pb.SetSilenceResponse:
        await self.moderation.silence(request.scope, request.by, request.player, request.seconds)
        return pb.SetSilenceResponse()

    async def ListBlocks(self, request: pb.ListBlocksRequest, context: Any) -> pb.ListBlocksResponse:
        return pb.ListBlocksResponse(listing=to_json(Blocks(players=await self.blocks.of(request.player))))

    async def SetBlock(self, request: pb.SetBlockRequest, context: Any) -> pb.SetBlockResponse:
        if request.blocked:
            await self.blocks.add(request.player, await self.directory.player(request.other))
        else:
            await self.blocks.remove(request.player, request.other)
        self.changes.tell([request.player], "chat_changed")
        return pb.SetBlockResponse()
