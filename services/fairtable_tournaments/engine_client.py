"""The tournaments service's calls to the engines."""

from collections.abc import Mapping

from grpc import aio

from fairtable_api.tournaments.responses import HoldUpReason
from fairtable_domain.match_ids import engine_of
from fairtable_proto.v1 import engine_pb2 as pb
from fairtable_proto.v1.common_pb2 import Player, Ruling
from fairtable_proto.v1.engine_pb2_grpc import EngineServiceStub
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.state import Recall

SECONDS = 2
"""Some calls are made while the tournament is locked."""


class EngineClient:
    def __init__(self, channels: Mapping[str, aio.Channel]) -> None:
        self._stubs = {name: EngineServiceStub(channel) for name, channel in channels.items()}

    async def inspect(self, match: str, wait_for_ready: bool = True) -> pb.InspectResponse:
        """Empty if the engine has yet to open the table."""
        request = pb.InspectRequest(match=match)
        try:
            return await call(self._stubs[engine_of(match)].Inspect, request, SECONDS, wait_for_ready=wait_for_ready)
        except ApiError as error:
            if error.code != "no_such_match":
                raise
            return pb.InspectResponse()

    async def why_not_open(self, match: str) -> HoldUpReason:
        try:
            room = await call(self._stubs[engine_of(match)].GetRoom, pb.GetRoomRequest(), SECONDS, wait_for_ready=False)
        except ApiError:
            return "engine_away"
        return "engine_full" if room.full else "engine_slow"

    async def rule(self, match: str, ruling: Ruling) -> None:
        await call(self._stubs[engine_of(match)].Rule, pb.RuleRequest(match=match, ruling=ruling), SECONDS)

    async def close(self, match: str, recall: Recall) -> None:
        request = pb.CloseTableRequest(match=match, reason=recall.reason, why=recall.why)
        await call(self._stubs[engine_of(match)].CloseTable, request, SECONDS, wait_for_ready=False)

    async def reassign(self, match: str, seat: int, player: Player) -> None:
        request = pb.ReassignSeatRequest(match=match, seat=seat, player=player)
        await call(self._stubs[engine_of(match)].ReassignSeat, request, SECONDS, wait_for_ready=False)

    async def eject(self, match: str, player: str, by: str) -> None:
        request = pb.EjectRequest(match=match, player=player, by=by)
        await call(self._stubs[engine_of(match)].Eject, request, SECONDS, wait_for_ready=False)
