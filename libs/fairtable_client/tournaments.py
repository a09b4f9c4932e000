"""Tournaments: playing in one, looking at one, and directing one. docs/reference/api.md describes the views."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, cast
from urllib.parse import quote, urlencode

from fairtable_client import schema
from fairtable_client.connection import Connection
from fairtable_client.entries import Entries
from fairtable_client.errors import Problem
from fairtable_client.event_page import EventPageClient
from fairtable_client.shapes import Answer, Json, T, read

_ENDED = ("over", "abandoned")
When = datetime | int
"""A number is in milliseconds since 1970."""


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
    hold_up: schema.HoldUp | None = None
    restored_at: int | None = None
    no_room: str | None = None
    dates: schema.Dates | None = None
    overdue: int = 0
    page: schema.PageSummary | None = None
    series: str | None = None
    addresses_not_kept: bool = False
    """Only from `import_roster`, in an outage. Give the file to `import_addresses` later."""
    registration: schema.Registration | None = None
    stage: int = 1
    stage_progress: list[schema.StageProgress] = field(default_factory=list)
    cut: schema.Cut | None = None
    cut_changes: list[schema.CutChange] = field(default_factory=list)
    commitment: str | None = None

    @property
    def over(self) -> bool:
        return self.status not in ("entry", "running")

    @property
    def my_number(self) -> int | None:
        return self.you["entrant"]["number"] if self.you and self.you["entrant"] else None

    @property
    def my_match(self) -> str | None:
        return self.you["table"]["match"] if self.you and self.you["table"] else None

    @property
    def my_arrangement(self) -> schema.Arrangement | None:
        return self.you.get("arrangement") if self.you else None


class Tournaments:
    def __init__(self, connection: Connection, entries: Entries | None = None) -> None:
        self._connection, self._entries = connection, entries

    def __getitem__(self, id: str) -> TournamentClient:
        return TournamentClient(self._connection, id, self._entries)

    async def create(self, name: str, game: str, **settings: Any) -> TournamentClient:
        """With a `template`, such as `club_night`, the other settings are laid over its own."""
        body = {"name": name, "game": game, "key": secrets.token_hex(12)} | settings
        return self[(await self._connection.json("POST", "tournaments", body))["id"]]

    async def templates(self, game: str) -> schema.TournamentTemplates:
        """The game's default settings, and those of each template."""
        route = f"tournament-templates?{urlencode({'game': game})}"
        return await self._connection.typed(schema.TournamentTemplates, "GET", route)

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

    async def calendar_path(self, *, renew: bool = False) -> str:
        """Of our own calendar feed, on this site. Whoever has it can read that. `renew` ends the earlier one."""
        address = await self._connection.typed(schema.CalendarAddress, "POST", "me/calendar", {"renew": renew})
        return address["path"] or ""

    async def end_calendar(self) -> None:
        await self._connection.json("DELETE", "me/calendar")


class TournamentClient:
    """One tournament, as this client's player may see and change it. An `entrant` is an entrant's number."""

    def __init__(self, connection: Connection, id: str, entries: Entries | None = None) -> None:
        """Without `entries`, it enters with no key and keeps no receipt."""
        self._entries = entries
        self._connection, self.id, self._path = connection, id, f"tournaments/{quote(id, safe='')}"
        self.page = EventPageClient(connection, self._path)

    async def get(self, unless: str = "", wait: float = 0, *, gather: bool = False) -> Tournament:
        """With `gather`, a large field's other results end the wait only every few seconds."""
        query = urlencode({"unless": unless, "wait": wait, "gather": gather})
        return read(Tournament, await self._view(schema.Tournament, f"?{query}"))

    async def follow(self) -> AsyncGenerator[Tournament, None]:
        """The tournament now and after each change, until play is over."""
        tag = ""
        while True:
            if (tournament := await self.get(tag, 20, gather=True)).tag != tag:
                yield tournament
            if tournament.over:
                return
            tag = tournament.tag
            # In a large round a result comes every moment, and most are not ours.
            await asyncio.sleep(min(1, tournament.entrants / 200))

    async def my_matches(self) -> AsyncGenerator[str, None]:
        """Each match in which a seat is held for us, once, as its table opens, and again if a restore reopens it."""
        last: str | None = None
        restored_at: int | None = None
        async for tournament in self.follow():
            if not (match := tournament.my_match) or (match, tournament.restored_at) == (last, restored_at):
                continue
            again, last, restored_at = match == last, match, tournament.restored_at
            # It may have been played on through the restore, with its result still on the way to the tournament.
            if not again or (await self._connection.json("GET", f"matches/{match}"))["status"] not in _ENDED:
                if tournament.commitment and self._entries:
                    if not self._entries.has_key_in(self.id):
                        # We can play even if the log has no room for the key.
                        with suppress(Problem):
                            await self.add_key()
                    await self._entries.check_host_keys()
                yield match

    async def entrants(self) -> list[schema.Entrant]:
        return (await self._view(schema.Entrants, "/entrants"))["entrants"]

    async def round(self, number: int) -> schema.Round:
        return await self._view(schema.Round, f"/rounds/{number}")

    async def boards(self, stage: int = 0) -> list[schema.Board]:
        return (await self._view(schema.Boards, f"/boards?stage={stage}"))["boards"]

    async def labels(self, *matches: str) -> dict[str, schema.BoardLabel]:
        """What up to 100 of its matches are called."""
        return (await self._view(schema.MatchLabels, f"/labels?{urlencode({'match': matches}, doseq=True)}"))["labels"]

    async def standings(self, stage: int = 0) -> schema.Standings:
        """Of the whole tournament, or of one stage."""
        return await self._view(schema.Standings, f"/standings?stage={stage}")

    async def standings_page(
        self,
        offset: int = 0,
        limit: int = 50,
        *,
        name: str = "",
        entrant: int = 0,
        cells: bool = False,
        stage: int = 0,
        by_group: bool = False,
    ) -> schema.StandingsPage:
        """Some of the rows whose names hold `name`. Our own row, or that of `entrant`, comes as `own`."""
        query = urlencode(
            {
                "offset": offset,
                "limit": limit,
                "name": name,
                "entrant": entrant,
                "cells": cells,
                "stage": stage,
                "by_group": by_group,
            }
        )
        return await self._view(schema.StandingsPage, f"/standings/page?{query}")

    async def team_standings(self, offset: int = 0, limit: int = 2000) -> schema.TeamStandings:
        return await self._view(schema.TeamStandings, f"/teams?offset={offset}&limit={limit}")

    async def category_standings(self, category: str) -> list[schema.StandingsRow]:
        """Each row has its `category_rank`."""
        query = urlencode({"category": category, "limit": 2000})
        return (await self._view(schema.StandingsPage, f"/standings/page?{query}"))["rows"]

    async def winners(self) -> schema.Winners:
        return await self._view(schema.Winners, "/winners")

    async def working(self, entrant: int, stage: int = 0) -> schema.TiebreakWorking:
        return await self._view(schema.TiebreakWorking, f"/standings/{entrant}?stage={stage}")

    async def bracket(self, stage: int = 0) -> list[schema.Tie]:
        return (await self._view(schema.Bracket, f"/bracket?stage={stage}"))["ties"]

    async def minutes(self, before: int = 0) -> list[schema.LogEvent]:
        return (await self._view(schema.LogEvents, f"/minutes?before={before}"))["minutes"]

    async def export(self, kind: str, stage: int = 0) -> bytes:
        """A TRF holds one `stage`, by default the first."""
        return await self._connection.request("GET", f"{self._path}/export.{quote(kind, safe='')}?stage={stage}")

    async def bundle(self) -> bytes:
        """The tournament's log and every record, for `fairtable verify`, once play is over."""
        return await self._connection.request("GET", f"{self._path}/bundle")

    async def calendar(self) -> bytes:
        """Its start and its rounds' dates, as an iCalendar file."""
        return await self._connection.request("GET", f"{self._path}/calendar.ics")

    async def run_again(self, starts_at: When | None = None, time_zone: str | None = None) -> schema.NextEvening:
        """One copy. Its other times keep their hour in `time_zone`. `client.series[...]` gives the series."""
        body = {"starts_at": _ms(starts_at), "time_zone": time_zone, "key": secrets.token_hex(12)}
        return await self._connection.typed(schema.NextEvening, "POST", f"{self._path}/again", body)

    async def run_weekly(self, day: int, time: str, time_zone: str) -> schema.NextEvening:
        """Such as `2, "19:30", "Europe/Berlin"` for Tuesdays."""
        body = {"weekly": {"day": day, "time": time, "time_zone": time_zone}}
        return await self._connection.typed(schema.NextEvening, "POST", f"{self._path}/again", body)

    async def evening(self) -> schema.EveningLinks:
        """The next evening of its series, and our line on its roster."""
        return await self._view(schema.EveningLinks, "/evening")

    async def enter(
        self,
        link: str | None = None,
        *,
        team: str | None = None,
        category: str | None = None,
        answers: Mapping[str, str | bool] | None = None,
    ) -> Tournament:
        """`link` is a personal link, or its code. `answers` go by the ids of `questions`.

        The receipt is kept in the wallet, under the tournament's id.
        """
        asked = {"team": team, "category": category, "answers": dict(answers or {})}
        given = {name: value for name, value in asked.items() if value}
        body = {"link": link and link.rpartition("#")[2], **given}
        if not self._entries:
            return await self._do("/entrants", body)
        return read(Tournament, await self._entries.enter(self._path, body))

    async def add_key(self) -> Answer | None:
        """Logs this client's key for an entry that was made elsewhere. `my_matches` does it by itself.

        It gives None if the log took no key, and while a spectator delay holds the receipt back.
        """
        return await self._entries.add_key(self._path, self.id) if self._entries else None

    async def decide(self, decision: str, *entrants: int, why: str | None = None) -> Tournament:
        """`decision` is `approve`, `decline`, `reconsider`, `let_in` or `put_back`."""
        return await self._do("/decisions", {"decision": decision, "numbers": list(entrants), "why": why})

    async def questions(self) -> schema.EntryForm:
        return await self._view(schema.EntryForm, "/questions")

    async def set_questions(
        self,
        questions: Sequence[Mapping[str, Any]] = (),
        *,
        team: schema.NewAskedName | None = None,
        category: schema.NewAskedName | None = None,
        erase: Sequence[str] = (),
    ) -> Tournament:
        """Replaces all that is asked. `erase` has the ids of earlier questions whose answers are to go."""
        form = {"questions": list(questions), "team": team, "category": category, "erase": list(erase)}
        return await self._do("/questions", form, "PUT")

    async def answers(self, entrant: int = 0) -> schema.Answers:
        """Everyone's, or one entry's."""
        return await self._view(schema.Answers, f"/entrants/{entrant}/answers" if entrant else "/answers")

    async def answers_csv(self) -> bytes:
        return await self._connection.request("GET", f"{self._path}/answers.csv")

    async def correct_answers(self, entrant: int, answers: Mapping[str, str | bool]) -> Tournament:
        return await self._do(f"/entrants/{entrant}/answers", {"answers": dict(answers)}, "PUT")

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

    async def mailing(self, language: str = "en") -> schema.Mailing:
        """Each entrant's address and what became of the mail to it, with a preview in that language."""
        query = urlencode({"language": language})
        return await self._connection.typed(schema.Mailing, "GET", f"{self._path}/mailing?{query}")

    async def import_addresses(self, file: bytes, **choice: Any) -> schema.Mailing:
        """For those who are entered already, by name. `import_roster` takes the addresses in its file by itself."""
        path = f"{self._path}/roster/addresses{_roster_query(choice)}"
        return await self._connection.typed(schema.Mailing, "POST", path, file)

    async def set_address(self, entrant: int, address: str | None) -> schema.Mailing:
        path = f"{self._path}/entrants/{entrant}/email"
        return await self._connection.typed(schema.Mailing, "PUT", path, {"address": address})

    async def mail_links(self, entrant: int | None = None, language: str = "en") -> schema.Mailing:
        """To one entrant, or to all who are `due`."""
        path = f"{self._path}/mailing" if entrant is None else f"{self._path}/entrants/{entrant}/email/send"
        return cast(schema.Mailing, await self._connection.json("POST", path, {"language": language}, waits=False))

    async def edit(
        self,
        entrant: int,
        name: str,
        rating: int | None = None,
        *,
        team: str | None = None,
        category: str | None = None,
    ) -> Tournament:
        """A team or a category that is not given stays, and an empty one is removed."""
        given = {key: value for key, value in (("team", team), ("category", category)) if value is not None}
        return await self._do(f"/entrants/{entrant}", {"name": name, "rating": rating} | given, "PUT")

    async def rename_team(self, old: str, new: str) -> Tournament:
        return await self._do("/teams/rename", {"old": old, "new": new})

    async def rename_category(self, old: str, new: str) -> Tournament:
        return await self._do("/categories/rename", {"old": old, "new": new})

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

    async def order_play_off(self, clock: schema.Clock | None = None, why: str | None = None) -> Tournament:
        """Among those who are level at the line when the next cut is due."""
        return await self._do("/play-off", {"clock": clock, "why": why})

    async def call_off_play_off(self) -> Tournament:
        return await self._do("/play-off", method="DELETE")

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

    async def set_dates(
        self,
        rounds: Mapping[int, tuple[When | None, When | None]] | None = None,
        *,
        default: str | None = None,
        grace: float | None = None,
        why: str | None = None,
    ) -> Tournament:
        """`rounds` has a start and a deadline for each round that changes. `spaced_dates` makes a league's."""
        rows = [
            {"round": n, "starts_at": _ms(start), "deadline": _ms(end)} for n, (start, end) in (rounds or {}).items()
        ]
        return await self._do("/dates", {"rounds": rows, "default": default, "grace": grace, "why": why}, "PATCH")

    async def extend(self, round: int, board: int, deadline: When, why: str | None = None) -> Tournament:
        return await self._do(
            f"/rounds/{round}/boards/{board}/deadline", {"deadline": _ms(deadline), "why": why}, "PUT"
        )

    async def arrangements(self, round: int = 0) -> list[schema.Arrangement]:
        """Who proposed and who came: in that round, or at the boards that still wait for a time."""
        return (await self._view(schema.Arrangements, f"/arrangements?round={round}"))["arrangements"]

    async def propose_time(self, round: int, board: int, time: When | None) -> Tournament:
        """With None it is an offer to play now."""
        return await self._do(f"/rounds/{round}/boards/{board}/proposals", {"time": _ms(time)})

    async def accept_time(self, round: int, board: int, proposal: int) -> Tournament:
        """`proposal` is the `id` of the one that was looked at."""
        return await self._do(f"/rounds/{round}/boards/{board}/proposals/{proposal}/accept")

    async def withdraw_time(self, round: int, board: int, proposal: int) -> Tournament:
        """Our own proposal, or the agreed one."""
        return await self._do(f"/rounds/{round}/boards/{board}/proposals/{proposal}", method="DELETE")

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


def spaced_dates(
    first: datetime, rounds: int, every: timedelta = timedelta(weeks=1), window: timedelta = timedelta(days=6)
) -> dict[int, tuple[When | None, When | None]]:
    """For `set_dates`. Give `first` a `ZoneInfo`, and each round starts at the same local time through summer time."""
    return {n + 1: (first + n * every, first + n * every + window) for n in range(rounds)}


def _ms(when: When | None) -> int | None:
    return round(when.timestamp() * 1000) if isinstance(when, datetime) else when


def _roster_query(choice: dict[str, Any]) -> str:
    if unknown := choice.keys() - schema.RosterChoice.__annotations__.keys():
        raise TypeError(f"a roster has no choice named {min(unknown)}")
    query = urlencode({key: value for key, value in choice.items() if value is not None}, doseq=True)
    return query and f"?{query}"


Desk = TournamentClient
"""Its earlier name, kept for programs that use it."""
