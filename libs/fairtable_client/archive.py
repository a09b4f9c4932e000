"""Finished matches, and the public log of their seals."""

from collections.abc import AsyncGenerator
from typing import TypedDict, Unpack, cast
from urllib.parse import urlencode

from fairtable_client import schema
from fairtable_client._dataclasses import ArchivedMatch as ArchivedMatch
from fairtable_client._dataclasses import Leaf as Leaf
from fairtable_client.connection import Connection
from fairtable_client.shapes import read
from fairtable_record.checkpoint import Checkpoint, subject_of
from fairtable_record.keys import Succession, read_successions


class Filters(TypedDict, total=False):
    player: str
    """An id, a username or a name."""
    game: str
    tournament: str
    """Its id or its name."""
    result: str
    since: str | int
    until: str | int


class Archive:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def search(self, page: int = 50, **filters: Unpack[Filters]) -> AsyncGenerator[ArchivedMatch, None]:
        """The newest first, fetched `page` at a time."""
        async for match in self._connection.pages("archive", "matches", "before", limit=page, **filters):
            yield read(ArchivedMatch, match)

    async def names(self, player: str = "", tournament: str = "") -> schema.ArchiveNames:
        """Those whom the names may mean, for when a search is refused as `ambiguous`."""
        query = urlencode({"player": player, "tournament": tournament})
        return cast(schema.ArchiveNames, await self._connection.json("GET", f"archive/names?{query}"))

    async def spreadsheet(self, **filters: Unpack[Filters]) -> bytes:
        return await self._connection.request("GET", f"archive/matches.csv?{urlencode(filters)}", waits=False)

    async def records(self, **filters: Unpack[Filters]) -> bytes:
        """A zip file with a record for each match."""
        return await self._connection.request("GET", f"archive/records.zip?{urlencode(filters)}", waits=False)

    async def checkpoint(self) -> Checkpoint:
        """Raises `Unsound` unless its signature holds. Whether its key is the host's is for the caller to say."""
        return Checkpoint.checked(await self._connection.json("GET", "log/checkpoint"))

    async def successions(self) -> list[Succession]:
        """The host's changes of key, each checked."""
        return read_successions(await self._connection.request("GET", "keys"))

    async def leaves(self, start: int = 0, limit: int = 1000, match: str | None = None) -> list[Leaf]:
        """With `match`, only the seals of that match or tournament, on the host's word that these are all."""
        query = urlencode({"start": start, "limit": limit, "subject": subject_of(match) if match else ""})
        return [read(Leaf, leaf) for leaf in (await self._connection.json("GET", f"log/leaves?{query}"))["leaves"]]

    async def inclusion(self, index: int, size: int) -> list[bytes]:
        return await self._proof(f"log/inclusion?index={index}&size={size}")

    async def consistency(self, old: int, size: int) -> list[bytes]:
        return await self._proof(f"log/consistency?old={old}&size={size}")

    async def _proof(self, route: str) -> list[bytes]:
        return [bytes.fromhex(node) for node in (await self._connection.json("GET", route))["proof"]]
