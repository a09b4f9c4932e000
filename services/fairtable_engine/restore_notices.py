"""After a restore from backup, appends `restored` to each match that was open."""

from fairtable_engine.live_match import LiveMatch
from fairtable_engine.match_repository import MatchRepository
from fairtable_engine.player_commands import NewEvent
from fairtable_record.keys import Restoration


async def record_restores(matches: MatchRepository) -> None:
    """Call after `record_key_changes`. Each record shows what it lacks, so a crash repeats nothing."""

    async def record(live: LiveMatch) -> None:
        if new_events := _missing_notices(live):
            # Dated by the event before, it runs no clock and leaves the gap to be given back as an outage.
            await matches.append(live, live.match.last.at, *new_events)

    await matches.for_each_open(record)


def _missing_notices(live: LiveMatch) -> list[NewEvent]:
    return [
        NewEvent("restored", {"by": "host", "why": "backup", "from": s.since, "to": s.at, "key": s.new})
        for s in live.match.successions
        if isinstance(s, Restoration) and not any(e.type == "restored" and e.data["key"] == s.new for e in live.events)
    ]
