"""The bots service's gRPC servicer."""

from typing import Any

import orjson
from grpc import aio

from fairtable_bots.analysis import Analyser
from fairtable_bots.fair_play.report import FairPlayReports
from fairtable_proto.v1 import bots_pb2 as pb
from fairtable_proto.v1.bots_pb2_grpc import BotsServiceServicer
from fairtable_proto.v1.feed_pb2 import GetFrameRequest, WatchRequest
from fairtable_proto.v1.feed_pb2_grpc import FeedServiceStub
from fairtable_runtime.rpc import DEADLINE, ApiError, auth_metadata, call, unavailable


class BotsRpc(BotsServiceServicer):
    def __init__(self, analyser: Analyser, reports: FairPlayReports, feed: aio.Channel) -> None:
        self._analyser, self._reports, self._feed = analyser, reports, FeedServiceStub(feed)

    async def Evaluate(self, request: pb.EvaluateRequest, context: Any) -> pb.EvaluateResponse:
        frame = orjson.loads((await call(self._feed.GetFrame, GetFrameRequest(match=request.match))).frame)
        if request.seq > frame["seq"]:
            raise ApiError("not_found", f"the public has seen {frame['seq']} frames of this match")
        if 0 < request.seq < frame["seq"]:
            frame = orjson.loads(await self._earlier(request.match, request.seq))
        return pb.EvaluateResponse(evaluation=await self._analyser.evaluate(frame, request.asker))

    async def Analyse(self, request: pb.AnalyseRequest, context: Any) -> pb.AnalyseResponse:
        analysis = await self._analyser.analyse(request.record, request.uploaded, request.asker)
        return pb.AnalyseResponse(analysis=analysis)

    async def Explore(self, request: pb.ExploreRequest, context: Any) -> pb.ExploreResponse:
        outlook = await self._analyser.explore(request.game, request.position, request.moves, request.asker)
        return pb.ExploreResponse(outlook=outlook)

    async def AssessPlay(self, request: pb.AssessPlayRequest, context: Any) -> pb.AssessPlayResponse:
        return pb.AssessPlayResponse(fair_play=(await self._reports.report(request)).model_dump_json().encode())

    async def _earlier(self, match: str, seq: int) -> bytes:
        watching = self._feed.Watch(
            WatchRequest(match=match, after=seq - 1), metadata=auth_metadata("feed"), timeout=DEADLINE
        )
        try:
            async for batch in watching:
                if batch.frames:
                    return batch.frames[0]
        except aio.AioRpcError:
            pass
        finally:
            watching.cancel()
        raise unavailable("the feed")
