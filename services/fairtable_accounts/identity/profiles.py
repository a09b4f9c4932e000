"""What anyone may know of a player."""

from dataclasses import dataclass
from typing import Any

from fairtable_accounts.identity.bans import ban_reason, barring_of
from fairtable_accounts.identity.player import Player
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.rpc import ApiError


@dataclass
class ProfilesRpc:
    players: PlayerRepository

    async def GetProfile(self, request: pb.GetProfileRequest, context: Any) -> pb.GetProfileResponse:
        return await profile_of(self.players, await self.players.by_id(request.player))

    async def ListBarred(self, request: pb.ListBarredRequest, context: Any) -> pb.ListBarredResponse:
        found = {id: await barring_of(self.players, id) for id in request.players}
        return pb.ListBarredResponse(barred={id: barring for id, barring in found.items() if barring})

    async def FindPlayer(self, request: pb.FindPlayerRequest, context: Any) -> pb.FindPlayerResponse:
        if not (player := await self.players.by_username(request.username)):
            raise ApiError("no_such_player", "no account has that username")
        return pb.FindPlayerResponse(player=player.message(), username=player.username)


async def profile_of(players: PlayerRepository, player: Player) -> pb.GetProfileResponse:
    return pb.GetProfileResponse(
        player=player.message(),
        username=player.username,
        since=player.since,
        roles=sorted(player.roles),
        owner=(await players.by_id(player.owner)).message() if player.owner else None,
        banned=bool(await ban_reason(players, player)),
        closed=player.closed,
    )
