"""Links that open an account while sign-ups are closed, and those that make the first admin.

Each is a stream of its own, which holds only the hash of its secret. They change under the admins' lock.
"""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import orjson

from fairtable_accounts.identity.player import ROLE_GRANTED, PlayerChanges
from fairtable_domain.devices import hash_of
from fairtable_proto.v1 import site_pb2 as pb
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import EventRecord, EventStore, IndexRow

MADE, USED, REVOKED = "invitation_made", "invitation_used", "invitation_revoked"
BY_EXPIRY = "site_invitations"
LASTS_MS = 7 * 24 * 3600 * 1000
MOST_OPEN = 200
ID_LENGTH = 16


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic in (MADE, USED, REVOKED):
        data, id = orjson.loads(entry.body), entry.stream.partition(" ")[2]
        yield IndexRow(BY_EXPIRY, f"{data['expires_at']:015} {id}", b"" if data["uses_left"] else None)


@dataclass(frozen=True)
class Invitation:
    id: str
    version: int
    hash: str
    admin: bool
    label: str
    created_at: int
    expires_at: int
    uses_left: int
    last_user: str = ""

    @property
    def works(self) -> bool:
        return self.uses_left > 0 and now() < self.expires_at

    def message(self) -> pb.SiteInvitation:
        return pb.SiteInvitation(
            id=self.id,
            label=self.label,
            uses_left=self.uses_left,
            created_at=self.created_at,
            expires_at=self.expires_at,
        )

    def event(self, topic: str, uses_left: int, **data: Any) -> EventRecord:
        about = {"admin": self.admin, "label": self.label, "expires_at": self.expires_at, "uses_left": uses_left}
        return EventRecord(f"invitation {self.id}", self.version + 1, topic, orjson.dumps(about | data | {"at": now()}))


class Invitations:
    def __init__(self, store: EventStore) -> None:
        self._store = store

    async def make(self, by: str, label: str, uses: int, admin: bool = False) -> tuple[Invitation, str]:
        """With its secret."""
        secret, at = secrets.token_urlsafe(24), now()
        hashed = hash_of(secret)
        made = Invitation(hashed[:ID_LENGTH], 0, hashed, admin, label, at, at + LASTS_MS, uses)
        await self._store.commit([made.event(MADE, uses, hash=hashed, by=by or None)])
        return made, secret

    async def by_id(self, id: str) -> Invitation | None:
        if not (first := await self._store.read(f"invitation {id}", limit=1)):
            return None
        (last,) = await self._store.read(first[0].stream, limit=1, desc=True)
        made, latest = orjson.loads(first[0].body), orjson.loads(last.body)
        fixed = made["hash"], made["admin"], made["label"], made["at"], made["expires_at"]
        return Invitation(id, last.version, *fixed, latest["uses_left"], latest.get("player", ""))

    async def by_secret(self, secret: str) -> Invitation | None:
        found = await self.by_id((hashed := hash_of(secret))[:ID_LENGTH])
        return found if found and found.hash == hashed else None

    async def working(self, secret: str) -> Invitation:
        if (found := await self.by_secret(secret)) and found.works:
            return found
        if found and found.admin:
            detail = "this link has expired, or the site has an admin already; `fairtable admin link` says which"
            raise ApiError("not_now", detail, "dead_admin_link")
        raise ApiError("not_now", "this link is used up or has expired; ask for a new one", "dead_invitation")

    async def all_working(self, admin: bool) -> list[Invitation]:
        """The newest first."""
        rows = await self._store.scan(BY_EXPIRY, f"{now():015}", desc=True)
        found = [await self.by_id(key.partition(" ")[2]) for key, _ in rows]
        return [each for each in found if each and each.works and each.admin == admin]

    async def use(self, invitation: Invitation, changes: PlayerChanges) -> None:
        """Adds to the account's own commit, so that a refused username uses nothing up."""
        if invitation.admin:
            changes.add(ROLE_GRANTED, role="admin", by=None)
            await self.end_admin_links(changes, but=invitation.id)
        changes.entries.append(invitation.event(USED, invitation.uses_left - 1, player=changes.player.id))

    async def end_admin_links(self, changes: PlayerChanges, but: str = "") -> None:
        """In the commit that gives the site an admin, so that no link works again if it later has none."""
        links = await self.all_working(admin=True)
        changes.entries += [link.event(REVOKED, 0, by=None) for link in links if link.id != but]
