"""What an admin may do. Cases and reports that wait are in `cases.queue()` and `chat.moderation()`."""

from collections.abc import AsyncGenerator
from typing import cast
from urllib.parse import quote

from fairtable_client import schema
from fairtable_client.connection import Connection
from fairtable_client.shapes import Json, Profile, read


class Admin:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def ban(self, player: str, why: str) -> Profile:
        """Their bots too. The player is told why."""
        return read(Profile, await self._call("PUT", player, "/ban", {"why": why}))

    async def unban(self, player: str) -> Profile:
        return read(Profile, await self._call("DELETE", player, "/ban"))

    async def rename(self, player: str, *, name: str | None = None, username: str | None = None) -> Profile:
        return read(Profile, await self._call("PATCH", player, "", {"name": name, "username": username}))

    async def reset_password(self, player: str) -> str:
        """Gives a temporary password. The player's tokens stop working."""
        return str((await self._call("POST", player, "/password"))["password"])

    async def events(self, player: str) -> list[schema.AccountEvent]:
        """What has been done to the account, and by whom, the oldest first."""
        return list((await self._call("GET", player, "/events"))["events"])

    async def players(
        self, search: str = "", *, only: str | None = None, page: int = 50
    ) -> AsyncGenerator[schema.FoundPlayer, None]:
        """By a part of a name or a username, or by an id. `only` is `account`, `guest`, `bot`, `banned` or a role."""
        query = {"search": search, "limit": page} | ({"only": only} if only else {})
        async for player in self._connection.pages("admin/players", "players", "after", **query):
            yield cast(schema.FoundPlayer, player)

    async def log(self, page: int = 50) -> AsyncGenerator[schema.AdminEvent, None]:
        """What admins and the host have done on the whole site, the newest first."""
        async for event in self._connection.pages("admin/events", "events", "before", limit=page):
            yield cast(schema.AdminEvent, event)

    async def services(self) -> list[schema.ServiceState]:
        return (await self._connection.typed(schema.ServiceStates, "GET", "admin/services"))["services"]

    async def close_table(self, match: str, why: str) -> None:
        """Annuls an unfinished match outside tournaments. The reason is public."""
        await self._connection.request("POST", f"admin/matches/{quote(match, safe='')}/close", {"why": why})

    async def close_tournament(self, tournament: str, why: str) -> None:
        """Cancels it for good. The reason is public."""
        await self._connection.request("POST", f"admin/tournaments/{quote(tournament, safe='')}/close", {"why": why})

    async def change_site(
        self,
        *,
        name: str | None = None,
        contact: str | None = None,
        privacy: str | None = None,
        guests_open: bool | None = None,
        signups_open: bool | None = None,
    ) -> schema.Site:
        """What is left out stays as it is, and `""` erases a text. `contact` and `privacy` are Markdown."""
        texts = {"name": name, "contact": contact, "privacy": privacy}
        switches = {"guests_open": guests_open, "signups_open": signups_open}
        return await self._connection.typed(schema.Site, "PATCH", "site", {**texts, **switches})

    async def invite(self, label: str = "", uses: int = 1) -> schema.IssuedSiteInvitation:
        """A link that opens `uses` accounts while sign-ups are closed. It is the site's address and then `path`."""
        body = {"label": label, "uses": uses}
        return await self._connection.typed(schema.IssuedSiteInvitation, "POST", "admin/invitations", body)

    async def invitations(self) -> list[schema.SiteInvitation]:
        return (await self._connection.typed(schema.SiteInvitations, "GET", "admin/invitations"))["invitations"]

    async def revoke_invitation(self, id: str) -> None:
        await self._connection.request("DELETE", f"admin/invitations/{quote(id, safe='')}")

    async def become_first(self, link: str) -> None:
        """Makes our account the first admin, by the link that `fairtable up` printed or by its secret."""
        await self._connection.request("POST", "invitations/use", {"secret": link.rpartition("#")[2]}, waits=False)

    async def _call(self, method: str, player: str, part: str, body: Json | None = None) -> Json:
        answer: Json = await self._connection.json(method, f"players/{quote(player, safe='')}{part}", body)
        return answer
