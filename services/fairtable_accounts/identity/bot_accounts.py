"""Bot accounts. Each belongs to a person's account, has no password, and acts by tokens with scopes."""

import secrets
from dataclasses import dataclass
from typing import Any

from fairtable_accounts.identity.player import ACCOUNT_OPENED, PLAYER_CREATED, TOKEN_REVOKED, Player, PlayerChanges
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_accounts.identity.tokens import issue_token
from fairtable_accounts.identity.usernames import tidy_username
from fairtable_domain.display_names import tidy_name
from fairtable_domain.usernames import username_key
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import ApiError

SCOPES = ("play", "tables", "queue", "tournaments")
BOTS_PER_OWNER, TOKENS_PER_BOT = 10, 10


@dataclass
class BotAccountsRpc:
    players: PlayerRepository

    async def CreateBot(self, request: pb.CreateBotRequest, context: Any) -> pb.CreateBotResponse:
        username = tidy_username(request.username)
        async with self.players.changing(await self.players.by_id(request.owner)) as owner:
            if not owner.player.password_hash:
                raise ApiError("no_account", "a bot belongs to a person's account; open one first")
            bots = await self.players.bots_of(request.owner)
            if same := next((bot for bot in bots if username_key(bot.username) == username_key(username)), None):
                return pb.CreateBotResponse(bot=_bot(same))
            if len(bots) >= BOTS_PER_OWNER:
                raise ApiError("not_now", f"an account has at most {BOTS_PER_OWNER} bots", "too_many")
            changes = PlayerChanges(Player(f"b{secrets.token_hex(10)}"), now())
            changes.add(PLAYER_CREATED, name=username, owner=request.owner)
            changes.add(ACCOUNT_OPENED, username=username, password_hash="")
            await self.players.commit_with_username(changes)
        return pb.CreateBotResponse(bot=_bot(changes.player))

    async def ListBots(self, request: pb.ListBotsRequest, context: Any) -> pb.ListBotsResponse:
        return pb.ListBotsResponse(bots=map(_bot, await self.players.bots_of(request.owner)))

    async def IssueBotToken(self, request: pb.IssueBotTokenRequest, context: Any) -> pb.IssueBotTokenResponse:
        if not (scopes := set(request.scopes)) or not scopes <= set(SCOPES):
            raise ApiError("invalid", f"`scopes`: choose one or more of {', '.join(SCOPES)}")
        async with self.players.changing(await self._owned_bot(request.owner, request.bot)) as changes:
            if len(changes.player.tokens) >= TOKENS_PER_BOT:
                raise ApiError("not_now", f"a bot has at most {TOKENS_PER_BOT} tokens; revoke one", "too_many")
            token = issue_token(changes, label=tidy_name(request.label), scopes=sorted(scopes))
            await self.players.commit(changes.entries)
        return pb.IssueBotTokenResponse(about=changes.player.bot_tokens[-1].message(), token=token)

    async def RevokeBotToken(self, request: pb.RevokeBotTokenRequest, context: Any) -> pb.RevokeBotTokenResponse:
        async with self.players.changing(await self._owned_bot(request.owner, request.bot)) as changes:
            for token in changes.player.bot_tokens:
                if token.id == request.token_id:
                    changes.add(TOKEN_REVOKED, hash=token.hash)
            await self.players.commit(changes.entries)
        return pb.RevokeBotTokenResponse()

    async def _owned_bot(self, owner: str, id: str) -> Player:
        if (bot := await self.players.by_id(id)).owner != owner:
            raise ApiError("forbidden", "only its owner can manage a bot")
        return bot


def _bot(bot: Player) -> pb.Bot:
    return pb.Bot(player=bot.message(), username=bot.username, tokens=[token.message() for token in bot.bot_tokens])
