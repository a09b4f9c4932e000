"""Bot accounts. Each belongs to a person's account, has no password, and acts by tokens with scopes."""

import secrets
from collections.abc import Iterator, Sequence

import orjson

from fairtable_accounts.identity.player import PLAYER_CREATED, TOKEN_REVOKED, BotToken, Changes, Player
from fairtable_accounts.identity.players import PlayerRepository, issue_token
from fairtable_accounts.identity.usernames import tidy_username
from fairtable_domain.display_names import tidy_name
from fairtable_domain.usernames import username_key
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.storage.event_store import LAST_KEY, EventRecord, EventStore
from fairtable_runtime.storage.recorder import IndexRow

OWNED = "owned_bots"
SCOPES = ("play", "tables", "queue", "tournaments")
BOTS_PER_OWNER, TOKENS_PER_BOT = 10, 10


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic == PLAYER_CREATED and (owner := orjson.loads(entry.body).get("owner")):
        yield IndexRow(OWNED, f"{owner} {entry.stream}", b"")


class BotAccounts:
    def __init__(self, store: EventStore, players: PlayerRepository) -> None:
        self._store, self._players = store, players

    async def bots_of(self, owner: str) -> list[Player]:
        rows = await self._store.scan(OWNED, f"{owner} ", f"{owner} {LAST_KEY}")
        return sorted([await self._players.player(key.partition(" ")[2]) for key, _ in rows], key=lambda bot: bot.since)

    async def create(self, owner: str, username: str) -> Player:
        username = tidy_username(username)
        async with self._players.changing(await self._players.player(owner)) as owner_changes:
            if not owner_changes.player.password_hash:
                raise ApiError("no_account", "a bot belongs to a person's account; open one first")
            bots = await self.bots_of(owner)
            if same := next((bot for bot in bots if username_key(bot.username) == username_key(username)), None):
                return same
            if len(bots) >= BOTS_PER_OWNER:
                raise ApiError("not_now", f"an account has at most {BOTS_PER_OWNER} bots", "too_many")
            changes = Changes(Player(f"b{secrets.token_hex(10)}"), now())
            changes.add(PLAYER_CREATED, name=username, owner=owner)
            return await self._players.claim(changes, username, "")

    async def issue(self, owner: str, bot: str, label: str, scopes: Sequence[str]) -> tuple[BotToken, str]:
        if not scopes or not set(scopes) <= set(SCOPES):
            raise ApiError("invalid", f"`scopes`: choose one or more of {', '.join(SCOPES)}")
        async with self._players.changing(await self._owned(owner, bot)) as changes:
            if len(changes.player.tokens) >= TOKENS_PER_BOT:
                raise ApiError("not_now", f"a bot has at most {TOKENS_PER_BOT} tokens; revoke one", "too_many")
            token = issue_token(changes, label=tidy_name(label), scopes=sorted(set(scopes)))
            await self._players.commit(changes.entries)
            return changes.player.bot_tokens[-1], token

    async def revoke(self, owner: str, bot: str, token_id: str) -> None:
        async with self._players.changing(await self._owned(owner, bot)) as changes:
            for token in changes.player.bot_tokens:
                if token.id == token_id:
                    changes.add(TOKEN_REVOKED, hash=token.hash)
            await self._players.commit(changes.entries)

    async def _owned(self, owner: str, id: str) -> Player:
        if (bot := await self._players.player(id)).owner != owner:
            raise ApiError("forbidden", "only its owner can manage a bot")
        return bot
