"""Checks a password for a change that another service makes, such as a new email address."""

from dataclasses import dataclass
from typing import Any

from fairtable_accounts.identity.passwords import Passwords
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.rpc import ApiError


@dataclass
class PasswordCheckRpc:
    players: PlayerRepository
    passwords: Passwords

    async def CheckPassword(self, request: pb.CheckPasswordRequest, context: Any) -> pb.CheckPasswordResponse:
        player = await self.players.by_token(request.token)
        if not player.username:
            raise ApiError("no_account", "a guest has no password; POST /api/v1/accounts opens an account")
        if not await self.passwords.matches(player.password_hash, request.password):
            raise ApiError("wrong_old_password", "the password is wrong")
        return pb.CheckPasswordResponse()
