"""An event's page: its description, prizes, schedule, contact and picture."""

from fairtable_client import schema
from fairtable_client.connection import Connection


class EventPageClient:
    """Anyone may read it, and the tournament's directors may change it."""

    def __init__(self, connection: Connection, tournament_path: str) -> None:
        self._connection, self._path = connection, f"{tournament_path}/page"

    async def get(self) -> schema.EventPage:
        return await self._connection.typed(schema.EventPage, "GET", self._path)

    async def edit(self, *, revision: str | None = None, **texts: str) -> schema.EventPage:
        """Changes `description`, `prizes`, `schedule`, `contact` or `picture_alt`. An empty text erases one.

        With the `revision` that we read, it is refused as `stale` if someone else has changed the texts since.
        """
        return await self._connection.typed(schema.EventPage, "PATCH", self._path, {"revision": revision, **texts})

    async def preview(self, **texts: str) -> schema.FormattedTexts:
        return await self._connection.typed(schema.FormattedTexts, "POST", "page-previews", dict(texts))

    async def remove(self) -> schema.EventPage:
        """Its texts and its picture. An admin may too."""
        return await self._connection.typed(schema.EventPage, "DELETE", self._path)

    async def picture(self) -> bytes:
        """A JPEG."""
        return await self._connection.request("GET", f"{self._path}/picture")

    async def set_picture(self, file: bytes, alt: str = "") -> schema.EventPage:
        """From a JPEG, PNG, WebP or GIF file. `alt` says what it shows, to those who cannot see it."""
        await self._connection.json("PUT", f"{self._path}/picture", file)
        return await self.edit(picture_alt=alt)

    async def remove_picture(self) -> schema.EventPage:
        return await self._connection.typed(schema.EventPage, "DELETE", f"{self._path}/picture")
