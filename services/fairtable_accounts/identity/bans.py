"""Enforces bans. `moderation` sets and lifts them.

A banned player's tokens are refused, not revoked, so that a guest can come back too. Every request with a token
goes through `Authenticate`, and a ban makes the gateways drop what they have cached of that answer.
"""

from fairtable_accounts.identity.player import Player
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_domain.barred import BANNED, CLOSED
from fairtable_proto.v1.accounts_pb2 import Barring
from fairtable_runtime.rpc import ApiError


async def ban_reason(players: PlayerRepository, player: Player) -> str:
    """Empty if there is no ban. A bot shares its owner's."""
    return player.ban or ((await players.by_id(player.owner)).ban if player.owner else "")


async def refuse_if_banned(players: PlayerRepository, player: Player) -> None:
    if why := await ban_reason(players, player):
        raise ApiError("banned", f"this account is banned: {why}", "banned", {"why": why})


async def barring_of(players: PlayerRepository, id: str) -> Barring | None:
    try:
        player = await players.by_id(id)
    except ApiError as error:
        if error.code != "no_such_player":
            raise
        return None
    if player.owner and not player.ban:
        player = await players.by_id(player.owner)
    return Barring(why=CLOSED if player.closed else BANNED, since=player.barred_at) if player.barred_at else None
