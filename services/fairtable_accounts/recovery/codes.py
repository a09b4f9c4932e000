"""Recovery codes. Each sets a new password once, and only their hashes are stored."""

import unicodedata
from dataclasses import dataclass
from typing import Any

from fairtable_accounts.identity.bans import refuse_if_banned
from fairtable_accounts.identity.passwords import Passwords, check_new_password, readable_secret
from fairtable_accounts.identity.player import PASSWORD_SET_BY_CODE, RECOVERY_CODES_MADE, Player
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_accounts.identity.sessions import sign_in
from fairtable_domain.devices import hash_of
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.rpc import ApiError

CODES_IN_A_SET = 10


def _hash_of_code(player: str, typed: str) -> str:
    """A code is 79 random bits. With the player's id, one guess cannot be tried on every account at once."""
    return hash_of(f"{player} {''.join(filter(str.isalnum, unicodedata.normalize('NFKC', typed).lower()))}")


@dataclass
class RecoveryCodesRpc:
    players: PlayerRepository
    passwords: Passwords

    async def MakeRecoveryCodes(
        self, request: pb.MakeRecoveryCodesRequest, context: Any
    ) -> pb.MakeRecoveryCodesResponse:
        async with self.players.changing(await self.players.by_token(request.token), request.token) as changes:
            if not (player := changes.player).password_hash:
                raise ApiError("no_account", "a guest has no password; POST /api/v1/accounts opens an account")
            if not await self.passwords.matches(player.password_hash, request.password):
                raise ApiError("wrong_old_password", "the password is wrong")
            codes = [readable_secret() for _ in range(CODES_IN_A_SET)]
            changes.add(RECOVERY_CODES_MADE, hashes=[_hash_of_code(player.id, code) for code in codes])
            await self.players.commit(changes.entries)
        return pb.MakeRecoveryCodesResponse(codes=codes)

    async def CountRecoveryCodes(
        self, request: pb.CountRecoveryCodesRequest, context: Any
    ) -> pb.CountRecoveryCodesResponse:
        player = await self.players.by_id(request.player)
        return pb.CountRecoveryCodesResponse(left=len(player.recovery_codes), made_at=player.codes_made_at)

    async def UseRecoveryCode(self, request: pb.UseRecoveryCodeRequest, context: Any) -> pb.UseRecoveryCodeResponse:
        check_new_password(request.password)
        # Before the look-up, so that the time does not tell which usernames exist.
        hashed = await self.passwords.hash(request.password)
        wrong = ApiError("wrong_password", "the username or the code is wrong, or the code is used up", "wrong_code")
        found = await self.players.by_username(request.username) or Player("")
        if (code := _hash_of_code(found.id, request.code)) not in found.recovery_codes:
            raise wrong
        async with self.players.changing(found) as changes:
            if code not in changes.player.recovery_codes:
                raise wrong
            await refuse_if_banned(self.players, changes.player)
            changes.set_password(PASSWORD_SET_BY_CODE, hashed, code=code)
            changes.revoke_tokens()
            signed_in = await sign_in(self.players, changes, request.former_token, request.device)
        return pb.UseRecoveryCodeResponse(signed_in=signed_in)
