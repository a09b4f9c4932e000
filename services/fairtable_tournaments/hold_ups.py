"""Finds out why a tournament is not going on when it should, so that its director and players can be told."""

from fairtable_api.tournaments.responses import HoldUp
from fairtable_runtime.asyncutil import now
from fairtable_runtime.outages import Outage
from fairtable_tournaments.engine_client import EngineClient
from fairtable_tournaments.live_tournament import LiveTournament

PATIENCE_MS = 3000
"""A table may take this long to open before anybody is told."""


class HoldUps:
    def __init__(self, engines: EngineClient) -> None:
        self._engines = engines
        self._asked_at: dict[str, dict[str, int]] = {}
        """By tournament: its tables that have not opened, and since when."""

    async def check(self, loaded: LiveTournament, in_outage: bool) -> bool:
        """Whether it waits for nothing, so that there is no need to look again."""
        live, at, before = loaded.live, now(), loaded.hold_up
        earlier = self._asked_at.pop(live.id, {})
        if unopened := {match: earlier.get(match, at) for match, table in live.playing.items() if not table.opened}:
            self._asked_at[live.id] = unopened
        found = None
        if late := [match for match, since in unopened.items() if at - since >= PATIENCE_MS]:
            since = before.since if before and before.tables else min(unopened.values())
            found = HoldUp(reason=await self._engines.why_not_open(late[0]), tables=len(late), since=since)
        elif before and before.tables:
            loaded.outages.note_lack_of_tables(live, Outage(before.since, at))
        if in_outage and not found:
            found = HoldUp(reason="outage", tables=0, since=before.since if before else at)
        if found != before:
            loaded.hold_up = found
            loaded.changed.notify()
        return not unopened and not in_outage
