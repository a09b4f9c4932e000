"""What a series tells people: that the next evening is open, and that it has stopped by itself."""

from collections.abc import Collection, Iterator

from fairtable_api.inbox import Notice
from fairtable_domain.notices import DAY, Change, NewNotice, Withdrawal, notice_records
from fairtable_runtime.asyncutil import now
from fairtable_runtime.storage import EventRecord
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.series.state import Series

LASTS_MS = 7 * DAY


def next_evening(copy: Tournament, regulars: Collection[str]) -> list[EventRecord]:
    starts_at = copy.settings.starts_at
    notice = Notice(
        id=_id_for(copy),
        kind="next_evening",
        at=now(),
        link=f"/t/{copy.id}",
        game=copy.settings.game,
        tournament=copy.id,
        tournament_name=copy.settings.name,
        time=starts_at or None,
    )
    told = sorted(player for player in regulars if player != copy.organiser)
    return notice_records([NewNotice(told, notice, starts_at or now() + LASTS_MS)] if told else [], now())


def next_evening_ended(before: Tournament, after: Tournament) -> Iterator[Change]:
    """For a commit to a tournament's log. The notice is done once its reader has entered."""
    if before.status != "entry" or not any(entrant.unconfirmed for entrant in before.entrants.values()):
        return
    if entered := sorted(after.holders.keys() - before.holders.keys()):
        yield Withdrawal(_id_for(after), entered, done=True)
    if after.status != "entry" or after.settings.starts_at != before.settings.starts_at:
        yield Withdrawal(_id_for(after))


def stopped(series: Series, directors: Collection[str]) -> list[EventRecord]:
    notice = Notice(
        id=f"series_stopped/{series.id}/{series.version}",
        kind="series_stopped",
        at=now(),
        link=f"/s/{series.id}",
        tournament_name=series.name,
    )
    return notice_records([NewNotice(sorted(directors), notice, now() + LASTS_MS)], now())


def _id_for(copy: Tournament) -> str:
    return f"next_evening/{copy.id}/open"
