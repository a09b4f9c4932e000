"""Tournaments: playing in one, looking at one, and directing one. docs/reference/api.md describes the views."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlencode

from fairtable_client import schema
from fairtable_client.connection import Connection
from fairtable_client.shapes import Json, T, read


@dataclass(frozen=True, slots=True)
class Tournament:
    id: str
    name: str
    game: str
    format: str
    status: str
    rated: bool
    round: int
    entrants: int
    tag: str
    paused: bool
    playing: int
    drafted: bool
    next_round_at: int | None
    announcements: list[schema.Announcement]
    you: schema.You | None
    pause_reason: str | None = None
    taken_back: schema.TakenBack | None = None

    @property
    def over(self) -> bool:
        return self.status not in ("entry", "running")

    @property
    def my_number(self) -> int | None:
        return self.you["entrant"]["number"] if self.you and self.you["entrant"] else None

    @property
    def my_match(self) -> str | None:
        return self.you["table"]["match"] if self.you and self.you["table"] else None


class Tournaments:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def __getitem__(self, id: str) -> TournamentClient:
        return TournamentClient(self._connection, id)

    async def create(self, name: str, game: str, **settings: Any) -> TournamentClient:
        body = {"name": name, "game": game, "key": secrets.token_hex(12)} | settings
        return self[(await self._connection.json("POST", "tournaments", body))["id"]]

    async def search(
        self, name: str = "", *, game: str | None = None, status: str | None = None, mine: bool = False
    ) -> AsyncGenerator[schema.ListedTournament, None]:
        """Every public tournament that fits, or every one of ours. Pages are fetched as they are needed."""
        route, filters = "me/tournaments" if mine else "tournaments", {"name": name, "game": game, "status": status}
        while True:
            query = urlencode({key: value for key, value in filters.items() if value})
            page = await self._connection.typed(schema.Tournaments, "GET", f"{route}?{query}")
            for tournament in page["tournaments"]:
                yield tournament
            if not page.get("next"):
                return
            filters["before"] = page["next"]

    async def public(self, game: str | None = None) -> list[schema.ListedTournament]:
        """The first 50. `search` gives them all."""
        query = urlencode({"game": game} if game else {})
        return (await self._connection.typed(schema.Tournaments, "GET", f"tournaments?{query}"))["tournaments"]

    async def mine(self) -> list[schema.ListedTournament]:
        """The first 100. `search` gives them all."""
        return (await self._connection.typed(schema.Tournaments, "GET", "me/tournaments"))["tournaments"]


class TournamentClient:
    """One tournament, as this client's player may see and change it. An `entrant` is an entrant's number."""

    def __init__(self, connection: Connection, id: str) -> None:
        self._connection, self.id, self._path = connection, id, f"tournaments/{quote(id, safe='')}"

    async def get(self, unless: str = "", wait: float = 0) -> Tournament:
        return read(Tournament, await self._view(schema.Tournament, f"?{urlencode({'unless': unless, 'wait': wait})}"))

    async def follow(self) -> AsyncGenerator[Tournament, None]:
        """The tournament now and after each change, until play is over."""
        tag = ""
        while True:
            if (tournament := await self.get(tag, 20)).tag != tag:
                yield tournament
            if tournament.over:
                return
            tag = tournament.tag
            # In a large round a result comes every moment, and most are not ours.
            await asyncio.sleep(min(1, tournament.entrants / 200))

    async def my_matches(self) -> AsyncGenerator[str, None]:
        """Each match in which a seat is held for us, once, as its table opens."""
        last = None
        async for tournament in self.follow():
            if (match := tournament.my_match) and match != last:
                last = match
                yield match

    async def entrants(self) -> list[schema.Entrant]:
        return (await self._view(schema.Entrants, "/entrants"))["entrants"]

    async def round(self, number: int) -> schema.Round:
        return await self._view(schema.Round, f"/rounds/{number}")

    async def boards(self) -> list[schema.Board]:
        return (await self._view(schema.Boards, "/boards"))["boards"]

    async def labels(self, *matches: str) -> dict[str, schema.BoardLabel]:
        """What up to 100 of its matches are called."""
        return (await self._view(schema.MatchLabels, f"/labels?{urlencode({'match': matches}, doseq=True)}"))["labels"]

    async def standings(self) -> schema.Standings:
        return await self._view(schema.Standings, "/standings")

    async def working(self, entrant: int) -> schema.TiebreakWorking:
        return await self._view(schema.TiebreakWorking, f"/standings/{entrant}")

    async def bracket(self) -> list[schema.Tie]:
        return (await self._view(schema.Bracket, "/bracket"))["ties"]

    async def minutes(self, before: int = 0) -> list[schema.LogEvent]:
        return (await self._view(schema.LogEvents, f"/minutes?before={before}"))["minutes"]

    async def export(self, kind: str) -> bytes:
        return await self._connection.request("GET", f"{self._path}/export.{quote(kind, safe='')}")

    async def bundle(self) -> bytes:
        """The tournament's log and every record, for `fairtable verify`, once play is over."""
        return await self._connection.request("GET", f"{self._path}/bundle")

    async def enter(self, link: str | None = None) -> Tournament:
        """`link` is a personal link, or its code."""
        return await self._do("/entrants", {"link": link and link.rpartition("#")[2]})

    async def check_in(self, entrant: int) -> Tournament:
        return await self._do(f"/entrants/{entrant}/check-in")

    async def withdraw(self, entrant: int, why: str | None = None) -> Tournament:
        return await self._do(f"/entrants/{entrant}/withdraw", {"why": why})

    async def reinstate(self, entrant: int, why: str | None = None) -> Tournament:
        return await self._do(f"/entrants/{entrant}/reinstate", {"why": why})

    async def set_in_person(self, entrant: int, in_person: bool = True) -> Tournament:
        return await self._do(f"/entrants/{entrant}/in-person", {"in_person": in_person}, "PUT")

    async def remove(self, entrant: int, why: str) -> Tournament:
        return await self._do(f"/entrants/{entrant}/remove", {"why": why})

    async def merge(self, entrant: int, duplicate: int, why: str) -> Tournament:
        return await self._do(f"/entrants/{entrant}/merge", {"duplicate": duplicate, "why": why})

    async def seed(self, order: Sequence[int], why: str) -> Tournament:
        return await self._do("/seeding", {"order": list(order), "why": why}, "PUT")

    async def ask_for_bye(self, entrant: int, round: int, wanted: bool = True) -> Tournament:
        return await self._do(f"/entrants/{entrant}/byes/{round}", method="PUT" if wanted else "DELETE")

    async def amend(self, **settings: Any) -> Tournament:
        return await self._do("", settings, "PATCH")

    async def preview_roster(self, file: bytes, **choice: Any) -> schema.RosterPreview:
        """`choice` has fields of `schema.RosterChoice`, such as `name=[2, 3], rating=0`. The rest is guessed."""
        path = f"{self._path}/roster/preview{_roster_query(choice)}"
        return await self._connection.typed(schema.RosterPreview, "POST", path, file)

    async def import_roster(self, file: bytes, **choice: Any) -> Tournament:
        """To accept a preview's guesses, pass `**preview["choice"]`."""
        return await self._do(f"/roster{_roster_query(choice)}", file)

    async def edit(self, entrant: int, name: str, rating: int | None = None) -> Tournament:
        return await self._do(f"/entrants/{entrant}", {"name": name, "rating": rating}, "PUT")

    async def disqualify(self, entrant: int, why: str) -> Tournament:
        return await self._do(f"/entrants/{entrant}/disqualify", {"why": why})

    async def renew_link(self, entrant: int) -> Tournament:
        return await self._do(f"/entrants/{entrant}/link")

    async def start(self) -> Tournament:
        return await self._do("/start")

    async def pair(self) -> Tournament:
        return await self._do("/pair")

    async def swap(self, first: int, second: int, draft: int) -> Tournament:
        """`draft` is that of the round that was looked at, so a lost answer cannot swap them back."""
        return await self._do("/swap", {"first": first, "second": second, "draft": draft})

    async def publish(self, draft: int | None = None) -> Tournament:
        return await self._do("/publish", {"draft": draft})

    async def unpublish(self, why: str | None = None) -> Tournament:
        """The latest round. It is named in the request, so a lost answer cannot take back the one before it too."""
        return await self._do("/unpublish", {"round": (await self.get()).round or None, "why": why})

    async def unstart(self, why: str | None = None) -> Tournament:
        return await self._do("/unstart", {"why": why})

    async def reopen(self, why: str) -> Tournament:
        return await self._do("/reopen", {"why": why})

    async def set_result(
        self, round: int, board: int, places: Sequence[int | None], why: str, branch: str | None = None
    ) -> Tournament:
        """`places` is by seat, with None for the absent. `branch="replay"` annuls a bracket's later, played games."""
        body = {"places": list(places), "why": why, "branch": branch}
        return await self._do(f"/rounds/{round}/boards/{board}/result", body, "PUT")

    async def preview_result(self, round: int, board: int, places: Sequence[int | None]) -> schema.ResultPreview:
        path = f"{self._path}/rounds/{round}/boards/{board}/result/preview"
        return await self._connection.typed(schema.ResultPreview, "POST", path, {"places": list(places)})

    async def reopen_board(self, round: int, board: int, why: str) -> Tournament:
        return await self._do(f"/rounds/{round}/boards/{board}/reopen", {"why": why})

    async def pause(self, why: str | None = None) -> Tournament:
        return await self._do("/pause", {"why": why})

    async def resume(self) -> Tournament:
        return await self._do("/resume")

    async def finish(self) -> Tournament:
        return await self._do("/finish")

    async def sign_off(self) -> Tournament:
        return await self._do("/sign-off")

    async def cancel(self, why: str) -> Tournament:
        return await self._do("/cancel", {"why": why})

    async def announce(self, text: str) -> Tournament:
        return await self._do("/announcements", {"text": text, "key": secrets.token_hex(8)})

    async def appoint(self, username: str, role: str) -> Tournament:
        return await self._do("/staff", {"username": username, "role": role})

    async def accept_role(self) -> Tournament:
        return await self._do("/staff/accept")

    async def dismiss(self, player: str) -> Tournament:
        return await self._do(f"/staff/{quote(player, safe='')}", method="DELETE")

    async def _view(self, shape: type[T], path: str) -> T:
        return await self._connection.typed(shape, "GET", self._path + path)

    async def _do(self, path: str, body: Json | bytes | None = None, method: str = "POST") -> Tournament:
        return read(Tournament, await self._connection.json(method, self._path + path, body))


def _roster_query(choice: dict[str, Any]) -> str:
    if unknown := choice.keys() - schema.RosterChoice.__annotations__.keys():
        raise TypeError(f"a roster has no choice named {min(unknown)}")
    query = urlencode({key: value for key, value in choice.items() if value is not None}, doseq=True)
    return query and f"?{query}"


Desk = TournamentClient
"""Its earlier name, kept for programs that use it."""
