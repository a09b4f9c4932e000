"""What admins and the host have done, over the whole site. Only listed fields leave, so no hash does."""

from collections.abc import Iterator, Mapping
from typing import Any

import orjson

from fairtable_accounts.identity.player import (
    BANNED,
    PASSWORD_RESET,
    RENAMED,
    ROLE_GRANTED,
    ROLE_REVOKED,
    UNBANNED,
    is_imposed,
)
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_accounts.site import invitations
from fairtable_accounts.site.settings import SITE_CHANGED
from fairtable_proto.v1 import site_pb2 as pb
from fairtable_proto.v1.common_pb2 import Player
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import LAST_KEY, EventRecord, EventStore, IndexRow

BY_TIME = "admin_log"
_TO_A_PLAYER = (ROLE_GRANTED, ROLE_REVOKED, BANNED, UNBANNED, RENAMED, PASSWORD_RESET)
_NOTED = ("table_closed", "tournament_closed", "page_removed")
"""Other services do these."""
_TOPICS = (*_TO_A_PLAYER, *_NOTED, SITE_CHANGED, invitations.MADE, invitations.REVOKED)
_DETAILS = ("name", "username", "role", "why", "label", "match", "tournament")


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic in _TOPICS and _is_an_admins(entry, data := orjson.loads(entry.body)):
        yield IndexRow(BY_TIME, f"{data['at']:015} {entry.stream} {entry.version:09}", b"")


def _is_an_admins(entry: EventRecord, data: dict[str, Any]) -> bool:
    if entry.topic == RENAMED:
        # Players rename themselves too, and the host names an unnamed account by its username.
        return is_imposed(data) or (data["former"] == data["name"] and data["by"] != entry.stream)
    # Every start makes a link for the first admin. Its use shows as the grant of the role.
    return not data.get("admin")


class AdminLog:
    def __init__(self, store: EventStore, players: PlayerRepository) -> None:
        self._store, self._players = store, players

    async def note(self, kind: str, key: str, by: str, details: Mapping[str, str]) -> None:
        if kind not in _NOTED:
            raise ApiError("invalid", f"`kind`: it is one of {', '.join(_NOTED)}")
        async with self._players.lock(stream := f"{kind} {key}"):
            if not await self._store.read(stream):
                body = orjson.dumps({**details, "by": by or None, "at": now()})
                await self._store.commit([EventRecord(stream, 1, kind, body)])

    async def page(self, before: str, limit: int) -> pb.ListAdminEventsResponse:
        keys = [key for key, _ in await self._store.scan(BY_TIME, "", before or LAST_KEY, limit=limit + 1, desc=True)]
        events = [await self._event(key) for key in keys[:limit]]
        return pb.ListAdminEventsResponse(events=events, next="".join(keys[limit:]))

    async def _event(self, key: str) -> pb.AdminEvent:
        stream, _, version = key.partition(" ")[2].rpartition(" ")
        (entry,) = await self._store.read(stream, after=int(version) - 1, limit=1)
        data = orjson.loads(entry.body)
        details = {name: data[name] for name in _DETAILS if data.get(name)}
        for name, value in data.get("changes", {}).items():
            details[name] = (
                "changed" if name in ("contact", "privacy") else value if name == "name" else str(value).lower()
            )
        player = await self._players.by_id(stream) if entry.topic in _TO_A_PLAYER else None
        actor = await self._players.by_id(data["by"]) if data["by"] else None
        return pb.AdminEvent(
            kind=entry.topic,
            at=data["at"],
            by=Player(id=actor.id, name=actor.username or actor.name) if actor else None,
            player=player.message() if player else None,
            details={} if player and player.closed else details,
        )
