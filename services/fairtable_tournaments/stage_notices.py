"""What entrants are told of a cut. A notice is withdrawn once the log no longer gives it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from fairtable_api.inbox import NoticeKind
from fairtable_domain.notices import DAY, Change, NewNotice, Withdrawal, notice_records
from fairtable_runtime.storage import EventRecord
from fairtable_tournament_log import schedule, stages
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.notice_facts import notice_id, notice_of

LASTS = 7 * DAY


class _Wanted(NamedTuple):
    entrants: Iterable[int]
    since: int
    time: int = 0
    """Of the stage's start, while it is still to come."""


def records(before: Tournament, after: Tournament) -> list[EventRecord]:
    held, holds = dict(_standing(before)), dict(_standing(after))
    at, delay = after.last.at, after.settings.spectator_delay
    changes: list[Change] = []
    for key in sorted(held.keys() | holds.keys()):
        old, new = held.get(key, _Wanted((), 0)), holds.get(key, _Wanted((), 0))
        told, wanted = _players(before, old), _players(after, new)
        if gone := told - wanted:
            changes.append(Withdrawal(notice_id(after, *key), sorted(gone)))
        if players := wanted - told if old.time == new.time else wanted:
            # A cut tells of other players' results, so it waits until the spectators have seen those.
            shown_at = max(at, new.since + delay)
            notice = notice_of(after, *key, time=new.time or None).model_copy(update={"at": shown_at})
            changes.append(NewNotice(sorted(players), notice, max(shown_at, new.time) + LASTS, delay and shown_at))
    return notice_records(changes, at, at + delay)


def _standing(tournament: Tournament) -> Iterator[tuple[tuple[NoticeKind, int], _Wanted]]:
    """By kind and cause. A draft is told to nobody, but those who are to come back at a set time must know it."""
    if tournament.status == "cancelled":
        return
    for earlier, stage in pairwise(stage for stage in tournament.stages if not stage.play_off):
        left_behind = set(earlier.entrants).difference(stage.entrants, stage.withdrawn)
        if tournament.status != "final":
            yield ("qualified", stage.number), _Wanted(stage.entrants, stage.started_at)
        yield ("not_qualified", stage.number), _Wanted(left_behind, stage.started_at)
    start = schedule.next_round_starts_at(tournament) if stages.cut_is_due(tournament) else 0
    if start or stages.has_play_off_order(tournament):
        coming = stages.next_stage(tournament)
        wanted = _Wanted(coming.entrants, coming.started_at or tournament.idle_since, start)
        if coming.play_off:
            yield ("play_off", coming.first_round), wanted
        elif start:
            yield ("qualified", coming.number), wanted


def _players(tournament: Tournament, wanted: _Wanted) -> set[str]:
    return {player for number in wanted.entrants if (player := tournament.entrants[number].player)}
