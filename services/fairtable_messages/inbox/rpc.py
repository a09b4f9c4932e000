"""The inbox's gRPC servicer."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json

from fairtable_api.inbox import MOST_NOTICES
from fairtable_messages.inbox.inbox import Inbox
from fairtable_messages.inbox.producers import Producers
from fairtable_messages.inbox.reading import InboxReading
from fairtable_messages.inbox.upkeep import Upkeep
from fairtable_proto.v1 import inbox_pb2 as pb
from fairtable_proto.v1.inbox_pb2_grpc import InboxServiceServicer
from fairtable_runtime.asyncutil import now
from fairtable_runtime.long_poll import seconds_to_hold
from fairtable_runtime.rpc import Retryable

CATCH_UP_SECONDS = 2


@dataclass
class InboxRpc(InboxServiceServicer):
    inbox: Inbox
    reading: InboxReading
    producers: Producers
    upkeep: Upkeep

    async def ListNotices(self, request: pb.ListNoticesRequest, context: Any) -> pb.ListNoticesResponse:
        with suppress(TimeoutError, Retryable):
            async with asyncio.timeout(CATCH_UP_SECONDS):
                await self.producers.catch_up()
            await self.upkeep.show_due(now())
        page = await self.reading.page(request.player, request.before, request.limit or MOST_NOTICES)
        return pb.ListNoticesResponse(page=to_json(page))

    async def MarkNoticesRead(self, request: pb.MarkNoticesReadRequest, context: Any) -> pb.MarkNoticesReadResponse:
        await self.reading.mark_read(request.player, request.ids, request.upto)
        return pb.MarkNoticesReadResponse()

    async def AwaitInboxChanges(
        self, request: pb.AwaitInboxChangesRequest, context: Any
    ) -> pb.AwaitInboxChangesResponse:
        players = await self.inbox.changes.since(request.after, seconds_to_hold(context))
        return pb.AwaitInboxChangesResponse(
            players=set(players or ()), everyone=players is None, next=self.inbox.changes.cursor
        )

    async def SummariseInboxes(self, request: pb.SummariseInboxesRequest, context: Any) -> pb.SummariseInboxesResponse:
        summaries = {player: to_json(await self.reading.summary(player)) for player in request.players}
        return pb.SummariseInboxesResponse(summaries=summaries)
