"""The review service's calls to the engines."""

from collections.abc import Mapping

from grpc import aio

from fairtable_domain.errors import no_such_match
from fairtable_domain.match_ids import engine_of
from fairtable_proto.v1.common_pb2 import Ruling
from fairtable_proto.v1.engine_pb2 import InspectRequest, InspectResponse, RuleRequest
from fairtable_proto.v1.engine_pb2_grpc import EngineServiceStub
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_runtime.rpc import ApiError, call, unavailable


def has_ended(inspection: InspectResponse) -> bool:
    return inspection.table.status in ("over", "abandoned")


class EngineClient:
    def __init__(self, channels: Mapping[str, aio.Channel], consumers: Mapping[str, Consumer]) -> None:
        self._channels, self._consumers = channels, consumers

    async def inspect(self, match: str, thorough: bool = False) -> InspectResponse:
        if (channel := self._channels.get(engine_of(match))) is None:
            raise no_such_match()
        return await call(EngineServiceStub(channel).Inspect, InspectRequest(match=match, thorough=thorough))

    async def apply_ruling(self, match: str, ruling: Ruling) -> None:
        """A case learns of a ruling only from the engine's fact, so a crash cannot leave the two apart."""
        await call(EngineServiceStub(self._channels[engine_of(match)]).Rule, RuleRequest(match=match, ruling=ruling))
        await self.catch_up(match)

    async def apply_if_playing(self, match: str, ruling: Ruling) -> None:
        try:
            await self.apply_ruling(match, ruling)
        except ApiError as error:
            if error.reason != "not_playing":
                raise

    async def catch_up(self, match: str) -> None:
        if not await self._consumers[engine_of(match)].catch_up():
            raise unavailable("the match's engine")
