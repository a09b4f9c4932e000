"""Links that set a new password. Only their hashes are stored.

Anybody can ask for one, so they are kept out of the player's own stream, which every request reads. Nothing marks a
link as used: it works only for the password that it was made for.
"""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import orjson
from pydantic import BaseModel

from fairtable_accounts.identity.bans import refuse_if_banned
from fairtable_accounts.identity.passwords import Passwords, check_new_password
from fairtable_accounts.identity.player import PASSWORD_SET_BY_LINK, Player
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_accounts.identity.sessions import sign_in
from fairtable_domain.devices import hash_of
from fairtable_domain.errors import dead_password_link
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.asyncutil import now
from fairtable_runtime.storage import LAST_KEY, EventRecord, EventStore, IndexRow

# A request is passed over only while the mailbox holds a link that works. So a stranger who keeps asking causes
# eight mails a day at most, and never leaves the owner without one.
LASTS_MS, MOST_WORKING, SECOND_TAP_MS = 6 * 3600 * 1000, 2, 60_000
LINK_ISSUED, LINK_WITHDRAWN = "password_link_issued", "password_link_withdrawn"
_BY_EXPIRY = "password_links"


class Link(BaseModel):
    player: str
    password_version: int
    address_stamp: str
    at: int
    expires_at: int

    def works_for(self, player: Player) -> bool:
        return not player.closed and self.password_version == player.password_version and now() < self.expires_at


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic in (LINK_ISSUED, LINK_WITHDRAWN):
        link = orjson.loads(entry.body)
        key = f"{_from(link['player'], link['expires_at'])} {entry.stream}"
        yield IndexRow(_BY_EXPIRY, key, entry.body if entry.topic == LINK_ISSUED else None)


def _from(player: str, time: int) -> str:
    return f"{player} {time:015}"


def _stream_of(secret: str) -> str:
    return f"password link {hash_of(secret)}"


@dataclass
class PasswordLinksRpc:
    store: EventStore
    players: PlayerRepository
    passwords: Passwords

    async def IssuePasswordLink(
        self, request: pb.IssuePasswordLinkRequest, context: Any
    ) -> pb.IssuePasswordLinkResponse:
        async with self.players.changing(await self.players.by_id(request.player)) as changes:
            player, at = changes.player, now()
            working = await self._working_links(player, request.address_stamp)
            enough = len(working) >= MOST_WORKING or any(at < link.at + SECOND_TAP_MS for link in working)
            # An admin may be taking the account back from someone who has put their own address on it.
            if enough or not player.password_hash or at < player.password_expires_at:
                return pb.IssuePasswordLinkResponse()
            secret = secrets.token_urlsafe(32)
            link = Link(
                player=player.id,
                password_version=player.password_version,
                address_stamp=request.address_stamp,
                at=at,
                expires_at=at + LASTS_MS,
            )
            await self.store.commit([EventRecord(_stream_of(secret), 1, LINK_ISSUED, link.model_dump_json().encode())])
        return pb.IssuePasswordLinkResponse(secret=secret, expires_at=link.expires_at)

    async def WithdrawPasswordLink(
        self, request: pb.WithdrawPasswordLinkRequest, context: Any
    ) -> pb.WithdrawPasswordLinkResponse:
        if len(entries := await self.store.read(_stream_of(request.secret))) == 1:
            await self.store.commit([entries[0]._replace(version=2, topic=LINK_WITHDRAWN)])
        return pb.WithdrawPasswordLinkResponse()

    async def ReadPasswordLink(self, request: pb.ReadPasswordLinkRequest, context: Any) -> pb.ReadPasswordLinkResponse:
        link, player = await self._read(request.secret)
        return pb.ReadPasswordLinkResponse(player=player.id, username=player.username, address_stamp=link.address_stamp)

    async def UsePasswordLink(self, request: pb.UsePasswordLinkRequest, context: Any) -> pb.UsePasswordLinkResponse:
        link, player = await self._read(request.secret)
        check_new_password(request.password)
        async with self.players.changing(player) as changes:
            if not link.works_for(changes.player):
                raise dead_password_link()
            changes.set_password(PASSWORD_SET_BY_LINK, await self.passwords.hash(request.password))
            changes.revoke_tokens()
            signed_in = await sign_in(self.players, changes, request.former_token, request.device)
        return pb.UsePasswordLinkResponse(signed_in=signed_in)

    async def _read(self, secret: str) -> tuple[Link, Player]:
        entries = await self.store.read(_stream_of(secret))
        if not entries or entries[-1].topic == LINK_WITHDRAWN:
            raise dead_password_link()
        link = Link.model_validate_json(entries[0].body)
        if not link.works_for(player := await self.players.by_id(link.player)):
            raise dead_password_link()
        await refuse_if_banned(self.players, player)
        return link, player

    async def _working_links(self, player: Player, address_stamp: str) -> list[Link]:
        rows = await self.store.scan(_BY_EXPIRY, _from(player.id, now()), f"{player.id} {LAST_KEY}")
        links = (Link.model_validate_json(row) for _, row in rows)
        return [link for link in links if link.works_for(player) and link.address_stamp == address_stamp]
