"""The site's roles: granting and listing them, and checking that a caller is an admin."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import orjson

from fairtable_accounts.identity.player import ROLE_GRANTED, ROLE_REVOKED, ROLES, Player
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_accounts.site.invitations import Invitations
from fairtable_domain.usernames import username_key
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import LAST_KEY, EventRecord, EventStore, IndexRow

GRANTS = "grants"


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic in (ROLE_GRANTED, ROLE_REVOKED):
        grant = entry.body if entry.topic == ROLE_GRANTED else None
        yield IndexRow(GRANTS, f"{orjson.loads(entry.body)['role']} {entry.stream}", grant)


@asynccontextmanager
async def as_admin(players: PlayerRepository, by: str, action: str) -> AsyncIterator[None]:
    """`by` is an admin's id, or empty for the host."""
    # One at a time, or two admins could each act after the other had revoked them.
    async with players.lock(GRANTS):
        if by and ("admin" not in (admin := await players.by_id(by)).roles or admin.ban):
            raise ApiError("forbidden", f"only an admin can {action}")
        yield


async def admins(store: EventStore, players: PlayerRepository) -> list[str]:
    """The ids of those who are not banned."""
    rows = await store.scan(GRANTS, "admin ", f"admin {LAST_KEY}")
    holders = [await players.by_id(key.partition(" ")[2]) for key, _ in rows]
    return [holder.id for holder in holders if not holder.ban]


async def refuse_last_admin(store: EventStore, players: PlayerRepository, leaving: Player) -> None:
    """Under the admins' lock."""
    if "admin" in leaving.roles and await admins(store, players) == [leaving.id]:
        raise ApiError("not_now", "you are the site's only admin; make somebody else an admin first", "last_admin")


@dataclass
class RolesRpc:
    store: EventStore
    players: PlayerRepository
    invitations: Invitations

    async def SetRole(self, request: pb.SetRoleRequest, context: Any) -> pb.SetRoleResponse:
        async with as_admin(self.players, request.by, "grant and revoke roles"):
            if request.role not in ROLES:
                raise ApiError("invalid", f"there is no such role; choose from {', '.join(ROLES)}")
            async with self.players.changing(await self.players.by_id(request.player)) as changes:
                if not changes.player.password_hash:
                    raise ApiError("no_account", "only a person's account can hold a role; a guest must open one first")
                if changed := request.held != (request.role in changes.player.roles):
                    # The host may leave the site with no admin, having the command to name another.
                    if request.role == "admin" and not request.held and request.by:
                        await refuse_last_admin(self.store, self.players, changes.player)
                    changes.add(
                        ROLE_GRANTED if request.held else ROLE_REVOKED, role=request.role, by=request.by or None
                    )
                    if request.role == "admin" and request.held:
                        await self.invitations.end_admin_links(changes)
                    await self.players.commit(changes.entries)
        return pb.SetRoleResponse(roles=sorted(changes.player.roles), changed=changed)

    async def ListRoles(self, request: pb.ListRolesRequest, context: Any) -> pb.ListRolesResponse:
        grants = []
        for key, body in await self.store.scan(GRANTS):
            data, holder = orjson.loads(body), await self.players.by_id(key.partition(" ")[2])
            by = (await self.players.by_id(data["by"])).username if data["by"] else ""
            grants.append(
                pb.Grant(role=data["role"], player=holder.message(), username=holder.username, by=by, at=data["at"])
            )
        return pb.ListRolesResponse(grants=sorted(grants, key=lambda grant: (grant.role, username_key(grant.username))))
