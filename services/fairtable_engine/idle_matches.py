"""Annuls games with no clock that nobody plays any more, since nothing else would ever free their tables."""

import asyncio

from fairtable_domain.rulings import LEFT_IDLE
from fairtable_engine.command_handler import CommandHandler
from fairtable_engine.live_match import LiveMatch
from fairtable_engine.match_repository import MatchRepository
from fairtable_engine.player_commands import NewEvent
from fairtable_record.rulings import IDLE
from fairtable_runtime.asyncutil import now
from fairtable_runtime.retries import attempt

LONGEST_IDLE_MS = 30 * 24 * 3600 * 1000
WAKE_EVERY_SECONDS = 60


class IdleMatches:
    def __init__(self, matches: MatchRepository, handler: CommandHandler) -> None:
        self._matches, self._handler = matches, handler

    async def run(self) -> None:
        due = 0
        while True:
            if now() >= due:
                due = await self._annul_those_due()
            await asyncio.sleep(WAKE_EVERY_SECONDS)

    async def _annul_those_due(self) -> int:
        """Gives the soonest that another can be due. A move only puts a game's time off, and a new game's is later."""
        soonest = now() + LONGEST_IDLE_MS
        for match in [match for match, live in self._matches.open.items() if _annulment(live)]:
            with attempt(f"annul idle match {match}"):
                await self._handler.handle_order(match, now(), _annulment)
        return min([soonest, *filter(None, map(_due_at, self._matches.open.values()))])


def _due_at(live: LiveMatch) -> int | None:
    """A tournament's games all have clocks, so none is ever due."""
    match = live.match
    return None if match.clocks or match.result or not match.full else match.last.at + LONGEST_IDLE_MS


def _annulment(live: LiveMatch) -> list[NewEvent]:
    if (due := _due_at(live)) is None or due > now():
        return []
    return [
        NewEvent("ruled", {"by": "host", "why": LEFT_IDLE, "kind": "annul", "places": None}),
        NewEvent("ended", {"places": None, "reason": "ruling", "why": IDLE}),
    ]
