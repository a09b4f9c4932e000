"""A series: the evenings of a tournament that is run again, and its season tables."""

from collections.abc import Sequence
from datetime import date
from urllib.parse import quote

from fairtable_client import schema
from fairtable_client.connection import Connection
from fairtable_client.shapes import Json

Entry = tuple[str, int]
"""An evening's tournament id, and an entrant's number in it."""


class AllSeries:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def __getitem__(self, id: str) -> "SeriesClient":
        return SeriesClient(self._connection, id)


class SeriesClient:
    """One series. `TournamentClient.run_again` starts one. Seasons are numbered from 1."""

    def __init__(self, connection: Connection, id: str) -> None:
        self._connection, self.id, self._path = connection, id, f"series/{quote(id, safe='')}"

    async def get(self) -> schema.EventSeries:
        return await self._send("GET", "")

    async def table(self, season: int | None = None) -> schema.SeasonTable:
        """By default, the latest season's."""
        return await self._connection.typed(schema.SeasonTable, "GET", await self._season_path(season))

    async def export(self, season: int | None = None) -> bytes:
        """The table as CSV."""
        return await self._connection.request("GET", f"{await self._season_path(season)}/export.csv")

    async def rename(self, name: str) -> schema.EventSeries:
        return await self._send("PATCH", "", {"name": name})

    async def make_public(self) -> schema.EventSeries:
        """It cannot be undone."""
        return await self._send("PATCH", "", {"private": False})

    async def set_weekly(self, day: int, time: str, time_zone: str) -> schema.EventSeries:
        """Such as `2, "19:30", "Europe/Berlin"` for Tuesdays."""
        return await self._send("PUT", "/weekly", {"day": day, "time": time, "time_zone": time_zone})

    async def stop(self) -> schema.EventSeries:
        return await self._send("DELETE", "/weekly")

    async def skip(self, day: date, skipped: bool = True) -> schema.EventSeries:
        """The week that holds that day."""
        return await self._send("PUT" if skipped else "DELETE", f"/skips/{day:%Y-%m-%d}")

    async def add(self, tournament: str, season: int | None = None) -> schema.EventSeries:
        """Or moves an evening to that season."""
        return await self._send("PUT", f"/evenings/{quote(tournament, safe='')}", {"season": season})

    async def remove(self, tournament: str) -> schema.EventSeries:
        return await self._send("DELETE", f"/evenings/{quote(tournament, safe='')}")

    async def set_season(
        self,
        season: int,
        *,
        name: str | None = None,
        points: Sequence[int] | None = None,
        best: int | None = None,
        length: int | None = None,
    ) -> schema.EventSeries:
        """The number after the latest begins a new season."""
        body = {"name": name, "points": points and list(points), "best": best, "length": length}
        return await self._send("PUT", f"/seasons/{season}", body)

    async def remove_season(self, season: int) -> schema.EventSeries:
        return await self._send("DELETE", f"/seasons/{season}")

    async def join(self, first: Entry, second: Entry) -> schema.EventSeries:
        """The two entries are one person's."""
        return await self._correct("join", first, second)

    async def part(self, entry: Entry) -> schema.EventSeries:
        """The entry is not the person that it was taken for. To undo a `join`, use `remove_correction`."""
        return await self._correct("part", entry)

    async def remove_correction(self, number: int) -> schema.EventSeries:
        return await self._send("DELETE", f"/corrections/{number}")

    async def _correct(self, kind: str, *entries: Entry) -> schema.EventSeries:
        named = [{"evening": evening, "entrant": entrant} for evening, entrant in entries]
        return await self._send("POST", "/corrections", {"kind": kind, "entries": named})

    async def _season_path(self, season: int | None) -> str:
        return f"{self._path}/seasons/{season or len((await self.get())['seasons'])}"

    async def _send(self, method: str, path: str, body: Json | None = None) -> schema.EventSeries:
        return await self._connection.typed(schema.EventSeries, method, self._path + path, body)
