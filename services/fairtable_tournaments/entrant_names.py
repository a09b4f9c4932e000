"""The names that directors have given. The gateways ask for them, to show them at the tables."""

from typing import Any

from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceServicer
from fairtable_runtime.long_poll import seconds_to_hold
from fairtable_tournaments.repository import TournamentRepository


class EntrantNameRpcs(TournamentsServiceServicer):
    _repository: TournamentRepository

    async def ListGivenNames(self, request: pb.ListGivenNamesRequest, context: Any) -> pb.ListGivenNamesResponse:
        live = (await self._repository.get(request.tournament)).live
        held = ((player, live.entrants[number]) for player, number in live.holders.items())
        return pb.ListGivenNamesResponse(
            names=[pb.GivenName(player=player, name=e.name, at=e.named_at) for player, e in held if not e.named_after]
        )

    async def AwaitGivenNames(self, request: pb.AwaitGivenNamesRequest, context: Any) -> pb.AwaitGivenNamesResponse:
        changed = await (feed := self._repository.given_names).since(request.after, seconds_to_hold(context))
        return pb.AwaitGivenNamesResponse(tournaments=changed, all=changed is None, next=feed.cursor)
