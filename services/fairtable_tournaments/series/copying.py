"""What a copy of a tournament takes from it: its settings, its dates, its staff and its roster."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from fairtable_domain.errors import game_not_installed
from fairtable_proto.v1.common_pb2 import Player
from fairtable_runtime.asyncutil import now
from fairtable_tournament_log.events.dates import LATEST_TIME
from fairtable_tournament_log.settings import default_settings
from fairtable_tournament_log.state import HELD_BACK, Entrant, Tournament
from fairtable_tournaments.live_tournament import UnitOfWork
from fairtable_tournaments.series.people import People
from fairtable_tournaments.series.state import Entry
from fairtable_tournaments.series.weekly import shifted

RECENT_EVENINGS = 4
"""Someone who once joined by the public link is copied for as long as they came to one of the last so many."""

Shift = Callable[[int], int]


class Line(NamedTuple):
    id: str
    details: dict[str, Any]
    """For the copy's `entered` event."""
    player: str | None
    """Who last held it."""
    came_lately: bool


def shift_of(source: Tournament, starts_at: int, time_zone: str) -> Shift:
    """From each time of the source to the copy's. It is 0, for none, without a start or if it would be past."""
    old_start = source.written_settings["starts_at"] or source.started_at or source.created.at
    move = partial(shifted, old_start=old_start, new_start=starts_at, time_zone=time_zone)
    return lambda at: moved if at and starts_at and now() < (moved := move(at)) < LATEST_TIME else 0


def times_of(source: Tournament, starts_at: int, shift: Shift) -> dict[str, Any]:
    """The settings that hold a time."""
    written = source.written_settings
    times: dict[str, Any] = {"starts_at": starts_at, "entry_closes_at": shift(written.get("entry_closes_at", 0))}
    if stages := written.get("stages"):
        times["stages"] = [
            stage | {"starts_at": shift(stage["starts_at"])} if "starts_at" in stage else stage for stage in stages
        ]
    return times


def settings_of(source: Tournament, starts_at: int, shift: Shift) -> dict[str, Any]:
    """As a new tournament, it is paired and ranked by the latest versions of FIDE's rules."""
    if absent := source.settings.absent_rules:
        raise game_not_installed(absent.id)
    defaults = default_settings(source.event_settings.rules, source.event_settings.format)
    return defaults | source.written_settings | {"versions": defaults["versions"]} | times_of(source, starts_at, shift)


def copy_dates(work: UnitOfWork, by: Player, source: Tournament, shift: Shift) -> None:
    rounds = [
        {"round": number, "starts_at": shift(dates.starts_at), "deadline": shift(dates.deadline)}
        for number, dates in sorted(source.dates.items())
    ]
    if work.tournament.dates or any(row["starts_at"] or row["deadline"] for row in rounds):
        work.add("dates_set", by, rounds=rounds, default=source.default, grace=source.grace)


def copy_staff(work: UnitOfWork, by: Player, source: Tournament, barred: Collection[str]) -> None:
    """An invitation that was never accepted is not repeated."""
    for player, member in source.staff.items():
        if member.accepted and player != by.id and player not in barred:
            name = source.renamings.get(player, member).name
            work.add("appointed", by, player=player, name=name, role=member.role)


def lines_of(source: Tournament, people: People) -> list[Line]:
    """One for each person."""
    held = [id for id, evening in people.evenings.items() if evening.status != "cancelled"]
    recent, is_open = held[-RECENT_EVENINGS:], source.settings.entry == "open"
    chosen: dict[object, Entrant] = {}
    for entrant in sorted(source.entrants.values(), key=lambda entrant: (entrant.unconfirmed, entrant.number)):
        chosen.setdefault(people.person(Entry(source.id, entrant.number)), entrant)
    lines = []
    for entrant in sorted(chosen.values(), key=lambda entrant: entrant.number):
        entry = Entry(source.id, entrant.number)
        earlier = (people[each].confirmed and each.evening in recent for each in people.entries_with(entry))
        came, can_join_again = not entrant.unconfirmed or any(earlier), entrant.named_after and is_open
        if _was_admitted(entrant) and (came or not can_join_again):
            player = people.player_of(holder) if (holder := people.last_holder(entry)) else entrant.player
            lines.append(Line(people.line_of(entry), _details(source, entrant), player, came))
    return lines


def _was_admitted(entrant: Entrant) -> bool:
    """A director's own line stays on the roster even if the evening had no place for it."""
    if entrant.out in HELD_BACK:
        return entrant.out == "waiting" and entrant.link > 0
    return entrant.out != "disqualified" and entrant.approval != "needed"


def _details(source: Tournament, entrant: Entrant) -> dict[str, Any]:
    named_after = entrant.named_after and entrant.named_after.player
    optional = {"team": entrant.team, "category": entrant.category, "named_after": named_after}
    return {"name": source.name_of(entrant), "rating": entrant.rating, "copied": True} | {
        field: value for field, value in optional.items() if value
    }
