"""What an admin may do to a player."""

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

    async def _call(self, method: str, player: str, part: str, body: Json | None = None) -> Json:
        answer: Json = await self._connection.json(method, f"players/{quote(player, safe='')}{part}", body)
        return answer
