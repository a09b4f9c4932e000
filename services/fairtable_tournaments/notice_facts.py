"""What a commit to a tournament's log changes in inboxes. An entrant is told only what their calls would tell them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from fairtable_api.inbox import Notice, NoticeKind
from fairtable_domain.notices import DAY, HOUR, Change, NewNotice, Withdrawal, notice_records
from fairtable_proto.v1.facts_pb2 import Fact, TablesNumbered
from fairtable_record import Event
from fairtable_runtime.storage import EventRecord
from fairtable_tournament_log import schedule
from fairtable_tournament_log.state import Entrant, RoundBoard, Tournament
from fairtable_tournaments.placement import bye_kind, table_number
from fairtable_tournaments.series.notices import next_evening_ended

REMINDER_MS, CHECK_IN_REMINDER_MS = 15 * 60_000, HOUR
"""How long before a scheduled start its entrants are told."""
LATE_START_MS = 60_000
ROUND_LASTS_MS, NEWS_LASTS_MS = DAY, 7 * DAY
_ENDED_BY_A_CANCELLATION: tuple[NoticeKind, ...] = ("event_starting", "announcement", "bye")


def records(before: Tournament, after: Tournament, events: Sequence[Event]) -> list[EventRecord]:
    at = after.last.at
    changes = [
        *_reminders(before, after),
        *_check_in(before, after),
        *next_evening_ended(before, after),
        *_real_boards(before, after),
        *_byes(before, after, events),
        *_announcements(before, after),
        *_cancellation(after, events),
    ]
    return _table_numbers(before, after) + notice_records(changes, at, at + after.settings.spectator_delay)


def page_removal(tournament: Tournament, at: int) -> list[EventRecord]:
    """Tells its directors that an admin has removed the event's page."""
    directors = sorted(player for player in tournament.staff if tournament.role_of(player) == "director")
    notice = notice_of(tournament, "page_removed", at).model_copy(update={"at": at, "link": f"/t/{tournament.id}/page"})
    return notice_records([NewNotice(directors, notice, at + NEWS_LASTS_MS)], at)


def _table_numbers(before: Tournament, after: Tournament) -> list[EventRecord]:
    tables = {
        match: table_number(after, table) for match, table in after.playing.items() if match not in before.playing
    }
    cancelled = after.status == "cancelled"
    if not tables and (before.settings.name, before.status == "cancelled") == (after.settings.name, cancelled):
        return []
    numbered = TablesNumbered(tournament=after.id, name=after.settings.name, tables=tables, cancelled=cancelled)
    at = after.last.at
    fact = Fact(at=at, public_at=at + after.settings.spectator_delay, tables_numbered=numbered)
    return [EventRecord(f"table numbers {after.id}", after.last.seq, "tables_numbered", b"", fact)]


def _reminders(before: Tournament, after: Tournament) -> Iterator[Change]:
    """Of a scheduled start. Each start time is a cause of its own, but an outage only puts it off."""
    earlier, expected = _expected_at_start(before), _expected_at_start(after)
    start, cause = schedule.starts_at(after), after.settings.starts_at
    gone = earlier.keys() - expected.keys() if cause == before.settings.starts_at else earlier.keys()
    if gone:
        yield Withdrawal(notice_id(before, "event_starting", before.settings.starts_at), sorted(gone))
    same_start = (cause, start) == (before.settings.starts_at, schedule.starts_at(before))
    for check_in, ahead in ((False, REMINDER_MS), (True, CHECK_IN_REMINDER_MS)):
        wanted = (player for player, must in expected.items() if must == check_in)
        if players := [player for player in wanted if not same_start or earlier.get(player) != check_in]:
            notice = notice_of(after, "event_starting", cause, time=start, check_in=check_in)
            yield NewNotice(players, notice, start + LATE_START_MS, start - ahead)


def _expected_at_start(tournament: Tournament) -> dict[str, bool]:
    """By player, whether they have yet to check in."""
    if tournament.status != "entry" or tournament.paused_at or not tournament.settings.starts_at:
        return {}
    expected = dict.fromkeys(_players(tournament.entrants.values()), False)
    return expected | dict.fromkeys(_not_checked_in(tournament), True)


def _check_in(before: Tournament, after: Tournament) -> Iterator[Change]:
    """Whoever entered before a director turned it on does not know that they must."""
    earlier, missing = _not_checked_in(before), _not_checked_in(after)
    if gone := earlier - missing:
        yield Withdrawal(notice_id(after, "event_starting", "check_in"), sorted(gone))
    start = schedule.starts_at(after)
    reminded_now = 0 < start - after.last.at <= CHECK_IN_REMINDER_MS
    if missing and not before.settings.check_in and not reminded_now:
        notice = notice_of(after, "event_starting", "check_in", time=start or None, check_in=True)
        yield NewNotice(sorted(missing), notice, after.last.at + NEWS_LASTS_MS)


def _not_checked_in(tournament: Tournament) -> set[str]:
    """Those who wait must check in too, to be given the places of those who do not."""
    if tournament.status != "entry" or not tournament.settings.check_in:
        return set()
    return set(_players((entrant for entrant in tournament.entrants.values() if not entrant.checked_in), "waiting"))


def _real_boards(before: Tournament, after: Tournament) -> Iterator[Change]:
    """A table that is played here is told of by its engine, once it is open."""
    earlier, waiting = _seats_at_real_boards(before), _seats_at_real_boards(after)
    for key, board, player in earlier.keys() - waiting.keys():
        round = earlier[key, board, player].game.round
        stands = round <= len(after.rounds) and after.rounds[round - 1].seq == key
        played = stands and after.board(round, board).entered is not None
        yield Withdrawal(notice_id(after, "table_ready", f"{key}/{board}"), [player], done=played)
    for key, board, player in waiting.keys() - earlier.keys():
        table = waiting[key, board, player]
        details = {"round": after.shown_round(table.game.round), "table": table_number(after, table)}
        yield NewNotice([player], notice_of(after, "table_ready", f"{key}/{board}", **details), _round_ends(after))


def _seats_at_real_boards(tournament: Tournament) -> dict[tuple[int, int, str], RoundBoard]:
    """By the `seq` of the pairing, which differs if the round is paired again, then the board and the player."""
    return {
        (tournament.rounds[table.game.round - 1].seq, table.board, player): table
        for table in (tournament.waiting if tournament.status == "running" else ())
        if table.in_person
        for player in _players(map(tournament.entrants.__getitem__, table.game.seats))
    }


def _byes(before: Tournament, after: Tournament, events: Sequence[Event]) -> Iterator[Change]:
    changes = {event.type for event in events}
    if not (before.traits.in_rounds or after.traits.in_rounds) or changes.isdisjoint(("published", "unpublished")):
        return
    if "unpublished" in changes:
        yield Withdrawal(notice_id(after, "bye", ""))
    # Under a spectator delay, whoever has left must not learn from this that the round is over.
    elif before.rounds and (rested := _players(map(after.entrants.__getitem__, _without_a_game(before)))):
        yield Withdrawal(notice_id(after, "bye", before.rounds[-1].seq), rested)
    if "published" in changes and after.rounds and after.traits.in_rounds:
        round = after.rounds[-1]
        for number in _without_a_game(after):
            entrant = after.entrants[number]
            if (players := _players([entrant])) and (kind := bye_kind(after, entrant)) not in (None, "unpaired"):
                notice = notice_of(after, "bye", round.seq, round=after.shown_round(round.number), bye=kind)
                yield NewNotice(players, notice, _round_ends(after))


def _without_a_game(tournament: Tournament) -> set[int]:
    """In the latest round."""
    return set(tournament.rounds[-1].stage.entrants).difference(
        *(board.seats for board in tournament.rounds[-1].pairing.boards)
    )


def _announcements(before: Tournament, after: Tournament) -> Iterator[Change]:
    for event in after.announcements[len(before.announcements) :]:
        notice = notice_of(after, "announcement", event.seq, text=event.data["text"])
        yield from _to_everyone(after, event, notice)


def _cancellation(after: Tournament, events: Sequence[Event]) -> Iterator[Change]:
    for event in events:
        if event.type == "cancelled":
            yield from (Withdrawal(notice_id(after, kind, "")) for kind in _ENDED_BY_A_CANCELLATION)
            yield from (
                Withdrawal(f"table_ready/{match}", list(t.players.values())) for match, t in after.playing.items()
            )
            yield from _to_everyone(
                after, event, notice_of(after, "event_cancelled", event.seq, text=event.data["why"])
            )


def _to_everyone(tournament: Tournament, event: Event, notice: Notice) -> Iterator[Change]:
    """A commentator is kept behind by the spectator delay, and so is not told."""
    officials = (player for player, member in tournament.staff.items() if member.accepted)
    told = {*_players(tournament.entrants.values(), "waiting", "pending"), *filter(tournament.is_official, officials)}
    if author := event.data["by"]:
        told.discard(author["player"])
    if players := sorted(told):
        yield NewNotice(players, notice, event.at + NEWS_LASTS_MS)


def _round_ends(tournament: Tournament) -> int:
    return tournament.last.at + ROUND_LASTS_MS


def _players(entrants: Iterable[Entrant], *also: str) -> list[str]:
    return [entrant.player for entrant in entrants if entrant.player and (not entrant.out or entrant.out in also)]


def notice_id(tournament: Tournament, kind: NoticeKind, cause: object) -> str:
    return f"{kind}/{tournament.id}/{cause}"


def notice_of(tournament: Tournament, kind: NoticeKind, cause: object, **details: Any) -> Notice:
    return Notice(
        id=notice_id(tournament, kind, cause),
        kind=kind,
        at=tournament.last.at,
        link=f"/t/{tournament.id}",
        game=tournament.settings.game,
        tournament=tournament.id,
        tournament_name=tournament.settings.name,
        **details,
    )
