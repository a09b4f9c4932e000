"""After a restore, each match that was open says so."""

import asyncio

from fairtable_engine.commands import NewEvent
from fairtable_engine.live_match import LiveMatch
from fairtable_engine.match_repository import MatchRepository
from fairtable_record.keys import Restoration


async def declare_restores(hall: MatchRepository) -> None:
    """Once the successions are carried. What is owed follows from each record, so a crash repeats nothing."""
    owing = [(table, drafts) for table in hall.open.values() if (drafts := _owed(table))]
    # Dated by the event before, it runs no clock and leaves the gap to be given back as an outage.
    await asyncio.gather(*(hall.append(table, table.match.last.at, *drafts) for table, drafts in owing))


def _owed(table: LiveMatch) -> list[NewEvent]:
    return [
        NewEvent("restored", {"by": "host", "why": "backup", "from": s.since, "to": s.at, "key": s.new})
        for s in table.match.successions
        if isinstance(s, Restoration) and not any(e.type == "restored" and e.data["key"] == s.new for e in table.events)
    ]
