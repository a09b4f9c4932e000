"""A player's own choice of name."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from fairtable_accounts.identity.bans import refuse_if_banned
from fairtable_accounts.identity.player import Player
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_domain.display_names import name_key, tidy_name
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import ApiError

LOCKED_MS = 7 * 24 * 3600 * 1000


@dataclass
class OwnNameRpc:
    players: PlayerRepository

    async def ChooseName(self, request: pb.ChooseNameRequest, context: Any) -> pb.ChooseNameResponse:
        name = tidy_name(request.name)
        async with self.players.changing(await self.players.by_token(request.token), request.token) as changes:
            await refuse_if_banned(self.players, player := changes.player)
            if changed := name != player.name or player.unnamed:
                _check_against_admins(player, name)
                changes.rename(name, by=player.id)
                await self.players.commit(changes.entries)
        return pb.ChooseNameResponse(player=changes.player.message(), changed=changed)


def _check_against_admins(player: Player, name: str) -> None:
    if player.name_imposed_at and now() < (until := player.name_imposed_at + LOCKED_MS):
        day = f"{datetime.fromtimestamp(until / 1000, UTC):%Y-%m-%d %H:%M} UTC"
        detail = f"an admin changed your name, so you cannot change it before {day}"
        raise ApiError("forbidden", detail, "name_locked", {"until": str(until)})
    if name_key(name) in player.removed_names:
        raise ApiError("bad_name", "an admin took that name away from you; choose another", "name_removed")
