"""The tournament at a glance, and its entrants."""

import hashlib
from typing import Any

import orjson

from fairtable_record import Event
from fairtable_runtime.asyncutil import now
from fairtable_tournament_log import schedule
from fairtable_tournament_log.state import Entrant, Tournament
from fairtable_tournaments import invitations, settings_io
from fairtable_tournaments.live_tournament import LiveTournament

Json = dict[str, Any]
EVENTS_A_PAGE = 100
_LISTED_TERMS = ("name", "format", "private", "options", "clock", "starts_at")
_TOO_LONG_FOR_A_LIST = ("inputs", "boards", "byes", "walkovers", "matches", "seeding", "standings", "request", "key")


def listed(tournament: Tournament) -> Json:
    settings = settings_io.shown_settings(tournament.written_settings)
    return {name: settings[name] for name in _LISTED_TERMS} | {
        "id": tournament.id,
        "game": tournament.settings.game,
        "status": tournament.status,
        "rated": tournament.rated,
        "created_at": tournament.created.at,
        "entrants": len(tournament.entrants),
        "round": len(tournament.rounds),
    }


async def summary(loaded: LiveTournament, reader: str) -> Json:
    you = await _you(loaded, reader) if reader else None
    seen = loaded.seen_by(reader)
    # Whatever the delay, an entrant must hear the director and know when to be back.
    timely = loaded.live if loaded.live.entry_of(reader) else seen
    view = settings_io.shown_settings(seen.written_settings) | listed(seen)
    view |= {
        "seq": seen.last.seq,
        "paused": bool(timely.paused_at),
        "open_to_entry": seen.open_to_entry,
        "planned_rounds": schedule.planned_rounds(seen),
        "next_round_at": schedule.next_round_at(timely),
        "ends_at": schedule.ends_at(timely),
        "playing": len(seen.playing),
        "drafted": loaded.live.is_official(reader) and seen.draft is not None,
        "staff": [
            {"id": player, "name": official.name, "role": official.role, "founder": player == seen.organiser}
            for player, official in seen.staff.items()
        ],
        "announcements": [_announcement(event) for event in timely.announcements[:-21:-1]],
        "you": you,
    }
    return view | {"tag": hashlib.sha256(orjson.dumps(view)).hexdigest()[:16], "now": now()}


def entrants(loaded: LiveTournament, reader: str) -> Json:
    seen, directs = loaded.seen_by(reader), loaded.live.role_of(reader) == "director"
    return {
        "entrants": [
            _entrant(seen, e, invitations.code_of(loaded, e) if directs else None) for e in seen.entrants.values()
        ]
    }


def minutes(loaded: LiveTournament, reader: str, before: int) -> Json:
    """What people did. A draft's details are left out, so this tells the public nothing early."""
    newest, found = loaded.seen_by(reader).last.seq, list[Json]()
    for event in reversed(loaded.events[: min(newest, (before or newest + 1) - 1)]):
        if event.data["by"]:
            data = {name: value for name, value in event.data.items() if name not in ("by", *_TOO_LONG_FOR_A_LIST)}
            found.append({"seq": event.seq, "at": event.at, "type": event.type, "by": _author(event), "data": data})
            if len(found) == EVENTS_A_PAGE:
                break
    return {"minutes": found}


async def _you(loaded: LiveTournament, reader: str) -> Json:
    you: Json = {"entrant": None, "table": None, "rank": None, "points": None, "eliminated": False}
    if entrant := loaded.live.entry_of(reader):
        seen = loaded.seen_by(reader)
        board = await loaded.standings_cache_of(seen).board(seen)
        if row := board.rows.get(entrant.number):
            you |= {
                "rank": row.rank,
                "points": settings_io.points(row.points),
                "eliminated": row.entrant in board.eliminated,
            }
        if (table := entrant.table) and table.opened and table.players.get(entrant.number) == reader:
            you["table"] = {"match": table.match, "round": table.game.round, "board": table.board}
        you["entrant"] = _entrant(loaded.live, entrant, None)
    return you | {"role": loaded.live.role_of(reader)}


def _entrant(tournament: Tournament, entrant: Entrant, link: str | None) -> Json:
    return {
        "number": entrant.number,
        "name": entrant.name,
        "rating": entrant.rating,
        "player": entrant.player,
        "status": tournament.status_of(entrant),
        "start_number": entrant.start_number,
        "why": entrant.why,
        "byes": sorted(entrant.byes),
        "link": link,
    }


def _announcement(event: Event) -> Json:
    return {"seq": event.seq, "at": event.at, "by": _author(event), "text": event.data["text"]}


def _author(event: Event) -> Json:
    return {"id": event.data["by"]["player"], "name": event.data["by"]["name"]}
