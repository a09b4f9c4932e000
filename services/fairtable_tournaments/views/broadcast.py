"""What a broadcast shows of a tournament. It is only ever given the public's."""

import hashlib
import heapq
from typing import Any

import orjson

from fairtable_tournament_log import schedule
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.settings_io import shown_settings
from fairtable_tournaments.views.boards import board_of
from fairtable_tournaments.views.summary import listed

JUST_FINISHED = 8


async def billing(loaded: LiveTournament) -> dict[str, Any]:
    seen = loaded.public
    while (scores := await loaded.standings_cache_of(seen).board(seen)).seq < seen.last.seq:
        pass
    if not seen.traits.in_rounds:
        ended = heapq.nlargest(JUST_FINISHED, (t for t in seen.tables if t.ended_at), key=lambda t: t.ended_at)
        tables = [*seen.playing.values(), *ended]
    else:
        earlier = [table for table in seen.playing.values() if table.game.round != len(seen.rounds)]
        tables = [*(seen.rounds[-1].tables if seen.rounds else ()), *earlier]
    settings = shown_settings(seen.written_settings)
    ranking = [seen.status, *scores.rows.values(), *((e.name, seen.status_of(e)) for e in seen.entrants.values())]
    view = {
        "tournament": listed(seen)
        | {
            "spectator_delay": settings["spectator_delay"],
            "commentary": seen.settings.commentary,
            "paused": bool(seen.paused_at),
            "planned_rounds": schedule.planned_rounds(seen),
            "next_round_at": schedule.next_round_at(seen),
            "ends_at": schedule.ends_at(seen),
        },
        "boards": [board_of(seen, scores, table) for table in tables],
        "standings": _tag(repr(ranking).encode()),
    }
    return view | {"tag": _tag(orjson.dumps(view))}


def _tag(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
