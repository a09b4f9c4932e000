"""Makes a tournament's start, its break and an arena's end wait for an outage, and logs the time given back."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from fairtable_domain.match_ids import game_of
from fairtable_runtime.asyncutil import Notifier, now
from fairtable_runtime.outages import SITE, TO_FIND_A_TABLE, Outage, OutageWatch, worth_recording
from fairtable_runtime.retries import attempt
from fairtable_runtime.rpc import Retryable
from fairtable_runtime.signing_keys import RESTORED
from fairtable_runtime.storage import EventStore, Tracking
from fairtable_tournament_log import schedule
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.game_absences import GameAbsences

if TYPE_CHECKING:
    from fairtable_tournaments.live_tournament import LiveTournament, UnitOfWork

SAVE_EVERY_SECONDS = 1
SOON_MS = 60_000
"""Longer than a gateway's rest, so that it is awake when a deadline begins to run."""
_LAST_HEARD = "last-heard"


class TournamentOutages:
    def __init__(self, store: EventStore, watch: OutageWatch, open_engines: Sequence[str]) -> None:
        self._store, self._watch, self._open_engines = store, watch, open_engines
        self._timed: dict[str, LiveTournament] = {}
        """Those that have a deadline."""
        self._runs_from: dict[str, int] = {}
        """For each of those, the time from which an outage would cost it something."""
        self._closing_at: dict[str, int] = {}
        """Of those whose entry is yet to close. No event marks that, so each is kept until a later time is saved."""
        self._owed: dict[str, tuple[Outage, set[str]]] = {}
        """Outages that have ended and are in no log yet, with the parts that were away."""
        self._saved, self._ended = 0, Notifier()
        self._absences, self._gone, self._back = GameAbsences(store), dict[str, int](), set[str]()
        """Games whose absence has yet to be noted, each with its tournaments' last event; and those that are back."""
        self.restored_at = 0
        watch.on_end(self._note_end)
        watch.allow_no_rest_while(lambda: min(self._runs_from.values(), default=math.inf) < now() + SOON_MS)

    async def load(self) -> None:
        """After a crash, the outage began at the stored time. An earlier release stored none."""
        self._saved, self.restored_at = await self._store.position(_LAST_HEARD), await self._store.position(RESTORED)
        latest_event = max((loaded.live.last.at for loaded in self._timed.values()), default=now())
        self._watch.heard_at = self._saved or latest_event
        absences = await self._absences.open_among({loaded.live.settings.rules.id for loaded in self._timed.values()})
        self._back = set(absences)
        for loaded in self._timed.values():
            if since := absences.get(loaded.live.settings.rules.id):
                self._add(loaded.live, SITE, Outage(since, now()))

    def follow(self, loaded: LiveTournament) -> None:
        """Call whenever its log has grown."""
        id, deadlines = loaded.live.id, [*filter(None, [schedule.deadline(loaded.live)])]
        if absent := loaded.live.settings.absent_rules:
            # An outage that may never end must not keep the others' time from being saved.
            self._gone[absent.id] = max(self._gone.get(absent.id, 0), loaded.live.last.at)
            return
        self._closing_at.pop(id, None)
        if (closing := schedule.closing(loaded.live)) and closing.at > self._saved:
            self._closing_at[id] = closing.at
            deadlines.append(closing)
        if deadlines:
            self._timed[id], self._runs_from[id] = loaded, min(deadline.runs_from for deadline in deadlines)
        elif self._timed.pop(id, None):
            del self._runs_from[id]

    def keeps_players_from_tables(self, tournament: Tournament) -> bool:
        return self._watch.since(self._needed_to_play(tournament)) is not None

    def holds_up_closing(self, tournament: Tournament) -> bool:
        """Whether an outage that began before entry closed is still going on."""
        closing, since = schedule.closing(tournament), self._since(tournament)
        return closing is not None and since is not None and since < closing.at

    def note_lack_of_tables(self, tournament: Tournament, outage: Outage) -> None:
        """A round waits for its tables anyway, but an arena's time would run on."""
        if not tournament.traits.in_rounds:
            self._add(tournament, "tables", outage)

    def _add(self, tournament: Tournament, part: str, outage: Outage) -> None:
        earlier, away = self._owed.get(tournament.id, (None, set()))
        self._owed[tournament.id] = outage.joined(earlier), away | {part}
        self._ended.notify()

    def give_back(self, work: UnitOfWork) -> None:
        """Before anything else in a unit of work. Giving the same outage back again adds nothing."""
        tournament = work.tournament
        if (
            tournament.id in self._owed
            and (closing := schedule.closing(tournament))
            and self._since(tournament) is None
        ):
            self._put_off(work, closing, max(tournament.created.at, tournament.closing_timed_from))
        if (deadline := schedule.deadline(tournament)) is None:
            return
        if (since := self._since(tournament)) is not None:
            # An arena whose time was up before the outage has only to finish.
            over = schedule.time_is_up(tournament, since) and tournament.id not in self._owed
            work.in_outage = deadline.at <= work.at and not over
        elif tournament.id in self._owed:
            self._put_off(work, deadline, tournament.timed_from)

    def _put_off(self, work: UnitOfWork, deadline: schedule.Deadline, timed_from: int) -> None:
        outage, away = self._owed[work.tournament.id]
        start, end = max(outage.start, timed_from), min(outage.end, work.at)
        if (ms := deadline.time_lost(start, end)) and worth_recording(ms, len(work.tournament.outages)):
            work.add("outage", None, **{"from": start, "to": end, "ms": ms}, moves=deadline.kind, away=sorted(away))

    async def run(self) -> None:
        while True:
            await self._ended.wait(SAVE_EVERY_SECONDS)
            for id in list(self._owed):
                with attempt(f"give an outage back to tournament {id}"):
                    await self._settle(id)
            with contextlib.suppress(Retryable):
                await self._save_absences()
                await self._save()

    async def _save_absences(self) -> None:
        for game, last_event in list(self._gone.items()):
            await self._absences.begin(game, self._saved or last_event)
            del self._gone[game]
        for game in list(self._back) if not self._owed else ():
            await self._absences.end(game)
            self._back.remove(game)

    async def _settle(self, id: str) -> None:
        owed = self._owed[id]
        if loaded := self._timed.get(id):
            if self._since(loaded.live) is not None:
                return
            async with loaded.unit_of_work():
                if self._since(loaded.live) is not None:
                    return
        if self._owed[id] is owed:
            del self._owed[id]

    async def _save(self) -> None:
        """Only while a deadline is running, and never past the start of an outage that is in no log yet."""
        heard_at = self._watch.heard_at
        if self._saved and min(self._runs_from.values(), default=math.inf) > heard_at:
            return
        since = self._watch.since({*TO_FIND_A_TABLE, *self._open_engines})
        seen = min(heard_at if since is None else since, heard_at, *(owed.start for owed, _ in self._owed.values()))
        if seen > self._saved and self._timed:
            await self._store.commit([], Tracking(_LAST_HEARD, seen))
            self._saved = seen
        for id in [id for id, closing_at in self._closing_at.items() if closing_at <= self._saved]:
            self.follow(self._timed[id])

    def _note_end(self, part: str, outage: Outage) -> None:
        for id, loaded in self._timed.items():
            if self._runs_from[id] < outage.end and part in self._needs(loaded.live):
                self._add(loaded.live, part, outage)

    def _since(self, tournament: Tournament) -> int | None:
        since, loaded = self._watch.since(self._needs(tournament)), self._timed.get(tournament.id)
        if loaded and loaded.hold_up and loaded.hold_up.tables and not tournament.traits.in_rounds:
            return min(loaded.hold_up.since, since or loaded.hold_up.since)
        return since

    def _needs(self, tournament: Tournament) -> set[str]:
        """To enter, check in or ask for a bye, one signs in. In an arena one must also get to a table."""
        if tournament.status == "entry" or tournament.traits.in_rounds or tournament.settings.in_person:
            return {SITE, "accounts"}
        return self._needed_to_play(tournament)

    def _needed_to_play(self, tournament: Tournament) -> set[str]:
        game = tournament.settings.game
        return {SITE, *TO_FIND_A_TABLE, *(engine for engine in self._open_engines if game_of(engine) == game)}
