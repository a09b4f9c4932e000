"""The feed's gRPC servicer."""

from collections.abc import AsyncIterator
from typing import Any

import orjson

from fairtable_domain.errors import no_such_match
from fairtable_domain.match_ids import engine_of
from fairtable_feed.commentary import Commentary
from fairtable_feed.frame_store import FrameStore
from fairtable_feed.replays import gzipped_replay
from fairtable_feed.viewer_counts import ViewerTotals
from fairtable_proto.v1 import feed_pb2 as pb
from fairtable_proto.v1.feed_pb2_grpc import FeedServiceServicer
from fairtable_runtime.asyncutil import now
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_runtime.rpc import unavailable
from fairtable_runtime.thread_pool import BoundedExecutor

MAX_FRAMES = 500


class FeedRpc(FeedServiceServicer):
    def __init__(self, frames: FrameStore, engines: dict[str, Consumer], commentary: Commentary) -> None:
        self._frames, self._engines, self._commentary = frames, engines, commentary
        self._viewers = ViewerTotals()
        self._records = BoundedExecutor("records", threads=1, queue=64)
        self._uploads = BoundedExecutor("record files", threads=1, queue=4)

    async def GetFrame(self, request: pb.GetFrameRequest, context: Any) -> pb.GetFrameResponse:
        if (engine := self._engines.get(engine_of(request.match))) is None:
            raise no_such_match()
        current = await engine.catch_up()
        if frame := await self._frames.newest(request.match):
            return pb.GetFrameResponse(frame=frame)
        raise no_such_match() if current else unavailable("the match's engine")

    async def GetFrames(self, request: pb.GetFramesRequest, context: Any) -> pb.GetFramesResponse:
        limit = min(request.limit or MAX_FRAMES, MAX_FRAMES)
        if len(frames := await self._frames.public(request.match, request.after, limit + 1)) <= limit:
            await self.GetFrame(pb.GetFrameRequest(match=request.match), context)
            frames = await self._frames.public(request.match, request.after, limit + 1)
        return pb.GetFramesResponse(frames=frames[:limit], more=len(frames) > limit)

    async def GetCommentary(self, request: pb.GetCommentaryRequest, context: Any) -> pb.GetCommentaryResponse:
        public = await self.GetFrame(pb.GetFrameRequest(match=request.match), context)
        frames = (await self._commentary.frames(public.frame))[request.after :]
        return pb.GetCommentaryResponse(frames=frames[:MAX_FRAMES], more=len(frames) > MAX_FRAMES)

    async def Count(self, request: pb.CountRequest, context: Any) -> pb.CountResponse:
        if request.gateway:
            self._viewers.report(request.gateway, dict(request.viewers), now())
        return pb.CountResponse(viewers=self._viewers.totals(request.viewers, now()))

    async def Watch(self, request: pb.WatchRequest, context: Any) -> AsyncIterator[pb.WatchResponse]:
        after = request.after
        if not await self._frames.has(request.match):
            await self.GetFrame(pb.GetFrameRequest(match=request.match), context)
        if request.from_newest and (newest := await self._frames.newest(request.match)):
            after = orjson.loads(newest)["seq"] - 1
        async for frames in self._frames.stream(request.match, after):
            yield pb.WatchResponse(frames=frames)

    async def Replay(self, request: pb.ReplayRequest, context: Any) -> pb.ReplayResponse:
        executor = self._uploads if request.uploaded else self._records
        replay = await executor.run(gzipped_replay, request.record, dict(request.names), request.hide_hands)
        return pb.ReplayResponse(replay=replay)
