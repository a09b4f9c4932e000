"""Who is told when an entry gains or loses its place, and when entries await approval."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from fairtable_api.inbox import EntryNews
from fairtable_domain.notices import Change, NewNotice, Withdrawal, notice_records
from fairtable_record import Event
from fairtable_runtime.storage import EventRecord
from fairtable_tournament_log.state import HELD_BACK, Entrant, Tournament
from fairtable_tournaments.notice_facts import NEWS_LASTS_MS, notice_id, notice_of


def records(before: Tournament, after: Tournament, events: Sequence[Event]) -> list[EventRecord]:
    if not after.ever_limited:
        return []
    # Of the host's own events, only these change who has a place.
    if not any(event.data["by"] or event.type in ("withdrew", "started", "finished") for event in events):
        return []
    changes = [*_to_entrants(before, after, events[-1]), *_to_directors(before, after)]
    return notice_records(changes, after.last.at, after.last.at + after.settings.spectator_delay)


def _to_entrants(before: Tournament, after: Tournament, event: Event) -> Iterator[Change]:
    earlier, present = _standing(before), _standing(after)
    author, outdated, told = (
        (event.data["by"] or {}).get("player"),
        list[str](),
        defaultdict[EntryNews, list[str]](list),
    )
    started, unstarted = before.status == "entry" and bool(after.started_at), before.status != "entry" == after.status
    for player, was in earlier.items():
        now = present.get(player, "removed")
        if news := _news(was, now, started):
            outdated.append(player)
            told[news] += [player] if player != author else []
        elif (was != now and not was) or (was in HELD_BACK and (was != now or unstarted)):
            outdated.append(player)
    if after.status == "cancelled" != before.status:
        yield Withdrawal(notice_id(after, "entry", ""))
    elif outdated:
        yield Withdrawal(notice_id(after, "entry", ""), outdated)
    for news, players in told.items():
        why = event.data.get("why") if event.type == news or event.type in ("approved", "let_in") else None
        if players:
            yield NewNotice(
                players, notice_of(after, "entry", event.seq, entry=news, text=why), event.at + NEWS_LASTS_MS
            )


def _standing(tournament: Tournament) -> dict[str, str | None]:
    """By player, since a merge changes the entry's number."""
    return {entrant.player: entrant.out for entrant in tournament.entrants.values() if entrant.player}


def _news(was: str | None, now: str | None, started: bool) -> EntryNews | None:
    if started and now in ("waiting", "pending"):
        return "started_without_you"
    if was == now:
        return None
    if now is None:
        return "moved_up" if was == "waiting" else "approved" if was in HELD_BACK else None
    return (
        "waiting" if now == "waiting" else "pending" if now == "pending" else "declined" if now == "declined" else None
    )


def _to_directors(before: Tournament, after: Tournament) -> Iterator[Change]:
    """One notice stands for all. It is named after the first, so nobody sends it again by leaving and coming back."""
    earlier, pending = _pending(before), _pending(after)
    applied = [
        entrant for number, entrant in pending.items() if number not in earlier and entrant.turn > before.last.seq
    ]
    if applied or (earlier and not pending):
        yield Withdrawal(notice_id(after, "approval_needed", ""))
    if applied:
        directors = [player for player, member in after.staff.items() if member.role == "director" and member.accepted]
        notice = notice_of(after, "approval_needed", min(pending))
        notice.link += "/registration"
        yield NewNotice(directors, notice, after.last.at + NEWS_LASTS_MS)


def _pending(tournament: Tournament) -> dict[int, Entrant]:
    entrants = tournament.entrants.items() if tournament.open_to_entry else ()
    return {number: entrant for number, entrant in entrants if entrant.out == "pending"}
