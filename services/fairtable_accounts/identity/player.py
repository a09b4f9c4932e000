"""A player as the fold of their events, and the events that can be added. Pure."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import orjson

from fairtable_domain.devices import device_id
from fairtable_domain.display_names import is_placeholder, name_key
from fairtable_proto.v1 import accounts_pb2, common_pb2
from fairtable_proto.v1.facts_pb2 import AccountBarred, DeviceEnded, Fact, PasswordReplaced
from fairtable_runtime.storage import EventRecord

PLAYER_CREATED = "guest_admitted"
ACCOUNT_OPENED = "account_opened"
PASSWORD_CHANGED = "password_changed"
TOKEN_ISSUED = "token_issued"
TOKEN_REVOKED = "token_revoked"
ROLE_GRANTED = "role_granted"
ROLE_REVOKED = "role_revoked"
BANNED = "banned"
UNBANNED = "unbanned"
RENAMED = "renamed"
PASSWORD_RESET = "password_reset"
PASSWORD_SET_BY_LINK = "password_set_by_link"
PASSWORD_SET_BY_CODE = "password_set_by_code"
RECOVERY_CODES_MADE = "recovery_codes_made"
ACCOUNT_CLOSED = "account_closed"

CLOSED_NAME = "Closed account"

ROLES = ("admin", "arbiter", "organiser")


class BotToken(NamedTuple):
    hash: str
    label: str
    scopes: list[str]
    at: int

    @property
    def id(self) -> str:
        return self.hash[:16]

    def message(self) -> accounts_pb2.BotToken:
        return accounts_pb2.BotToken(id=self.id, label=self.label, scopes=self.scopes, created_at=self.at)


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    version: int = 0
    name: str = ""
    since: int = 0
    username: str = ""
    """Empty for a guest."""
    password_hash: str = field(default="", repr=False)
    tokens: frozenset[str] = frozenset()
    """The hashes of those that are not revoked."""
    roles: frozenset[str] = frozenset()
    owner: str = ""
    """For a bot account, its owner's id."""
    bot_tokens: tuple[BotToken, ...] = ()
    ban: str = ""
    """Why they are banned, if they are."""
    barred_at: int = 0
    """When they were last banned, or their account was closed."""
    password_expires_at: int = 0
    """Zero unless the password is a temporary one."""
    password_version: int = 0
    """The version of the event that last replaced the password."""
    recovery_codes: frozenset[str] = field(default=frozenset(), repr=False)
    """The hashes of those that work."""
    codes_made_at: int = 0
    closed: bool = False
    unnamed: bool = False
    """They came with a placeholder, such as `Guest`, and nobody has named them since."""
    name_imposed_at: int = 0
    """When an admin last changed their name."""
    removed_names: frozenset[str] = frozenset()
    """The keys of those that admins took away."""

    def message(self) -> common_pb2.Player:
        return common_pb2.Player(id=self.id, name=self.name)

    @classmethod
    def fold(cls, id: str, entries: Iterable[EventRecord]) -> Player:
        player = cls(id)
        for entry in entries:
            player = player.after(entry)
        return player

    def after(self, entry: EventRecord) -> Player:
        data, player = orjson.loads(entry.body), replace(self, version=entry.version)
        if entry.topic == PLAYER_CREATED:
            player = replace(player, unnamed=is_placeholder(data["name"]))
            return replace(player, name=data["name"], since=data["at"], owner=data.get("owner", ""))
        if entry.topic == ACCOUNT_OPENED:
            return replace(player, username=data["username"], password_hash=data["password_hash"])
        if entry.topic in (PASSWORD_CHANGED, PASSWORD_RESET, PASSWORD_SET_BY_LINK, PASSWORD_SET_BY_CODE):
            # Whoever knew the old password could have made codes. Only a set that was just used is surely the owner's.
            codes = player.recovery_codes - {data["code"]} if entry.topic == PASSWORD_SET_BY_CODE else frozenset()
            player = replace(player, recovery_codes=codes, password_version=entry.version)
            return replace(player, password_hash=data["password_hash"], password_expires_at=data.get("expires_at", 0))
        if entry.topic == RECOVERY_CODES_MADE:
            return replace(player, recovery_codes=frozenset(data["hashes"]), codes_made_at=data["at"])
        if entry.topic == TOKEN_ISSUED:
            scoped: tuple[BotToken, ...] = (BotToken(**data),) if "scopes" in data else ()
            return replace(player, tokens=player.tokens | {data["hash"]}, bot_tokens=player.bot_tokens + scoped)
        if entry.topic == TOKEN_REVOKED:
            scoped = tuple(token for token in player.bot_tokens if token.hash != data["hash"])
            return replace(player, tokens=player.tokens - {data["hash"]}, bot_tokens=scoped)
        if entry.topic == ROLE_GRANTED:
            return replace(player, roles=player.roles | {data["role"]})
        if entry.topic == ROLE_REVOKED:
            return replace(player, roles=player.roles - {data["role"]})
        if entry.topic in (BANNED, UNBANNED):
            return replace(player, ban=data.get("why", ""), barred_at=data["at"] if entry.topic == BANNED else 0)
        if entry.topic == RENAMED:
            if is_imposed(data) and data["name"] != self.name:
                removed = (player.removed_names | {name_key(self.name)}) - {name_key(data["name"])}
                player = replace(player, name_imposed_at=data["at"], removed_names=removed)
            return replace(player, name=data["name"], username=data["username"], unnamed=False)
        if entry.topic == ACCOUNT_CLOSED:
            return Player(self.id, entry.version, CLOSED_NAME, self.since, closed=True, barred_at=data["at"])
        raise ValueError(f"a player has no event {entry.topic!r}")


def is_imposed(renaming: dict[str, Any]) -> bool:
    """Whether an admin changed the name. In earlier releases nobody else could."""
    return bool(renaming.get("imposed", True))


class PlayerChanges:
    """Events for one commit, and the player as they would leave them."""

    def __init__(self, player: Player, at: int) -> None:
        self.player, self._at = player, at
        self.entries: list[EventRecord] = []

    def add(self, topic: str, **data: Any) -> None:
        entry = EventRecord(self.player.id, self.player.version + 1, topic, orjson.dumps(data | {"at": self._at}))
        self.entries.append(entry)
        self.player = self.player.after(entry)

    def rename(self, name: str, by: str | None, username: str | None = None, imposed: bool = False) -> None:
        username = self.player.username if username is None else username
        self.add(RENAMED, name=name, username=username, former=self.player.name, imposed=imposed, by=by)

    def bar(self, topic: str, bots: Iterable[Player] = (), **data: Any) -> None:
        """Adds an event after which the player cannot play, nor can `bots`, and tells other services of it."""
        self.add(topic, **data)
        barred = AccountBarred(players=[player.id for player in (self.player, *bots)])
        self._tell(account_barred=barred)

    def set_password(self, topic: str, password_hash: str, **data: Any) -> None:
        self.add(topic, password_hash=password_hash, **data)
        self._tell(password_replaced=PasswordReplaced(player=self.player.id))

    def revoke_token(self, token_hash: str) -> None:
        self.add(TOKEN_REVOKED, hash=token_hash)
        self._tell(device_ended=DeviceEnded(player=self.player.id, device=device_id(token_hash)))

    def revoke_tokens(self, keep: str = "") -> None:
        for token in sorted(self.player.tokens - {keep}):
            self.revoke_token(token)

    def _tell(self, **what: Any) -> None:
        """Makes the latest event a fact for other services."""
        self.entries[-1] = self.entries[-1]._replace(fact=Fact(at=self._at, public_at=self._at, **what))
