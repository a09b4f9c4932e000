"""What players and directors are told of dated rounds. A notice is withdrawn once the log no longer gives it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fairtable_api.common import Player
from fairtable_api.inbox import Notice, NoticeKind
from fairtable_domain.notices import Change, NewNotice, Withdrawal, notice_records
from fairtable_pairing.formats import format_of
from fairtable_record import Event
from fairtable_runtime.storage import EventRecord
from fairtable_tournament_log import dated, schedule, stages
from fairtable_tournament_log.arrangement import DAY, MINUTE, Arrangement
from fairtable_tournament_log.state import RoundBoard, Tournament

SOON, REMINDER = 30 * MINUTE, 2 * DAY
"""How long before an agreed time, and before a deadline with no time agreed, a player is reminded."""
LASTS = 14 * DAY
"""Of a notice that has no time of its own to go stale."""


class _Wanted(NamedTuple):
    kind: NoticeKind
    cause: str | int
    player: str
    round: int
    board: int = 0
    time: int = 0
    deadline: int = 0
    not_before: int = 0
    stale_after: int = 0


def records(before: Tournament, after: Tournament, events: Sequence[Event]) -> list[EventRecord]:
    """For the commit of `events`, which lead from one state to the other."""
    if not (after.dates_seq or before.event_settings.stages or after.event_settings.stages):
        return []
    at = after.last.at
    held, holds = ({one[:3]: one for one in _standing(state)} for state in (before, after))
    changes: list[Change] = [
        Withdrawal(f"{kind}/{after.id}/{cause}", [player]) for kind, cause, player in held.keys() - holds.keys()
    ]
    changes += [_notice(after, one, at) for key, one in holds.items() if held.get(key) != one]
    changes += [change for event in events for change in _news(after, event)]
    return notice_records(changes, at, at + after.settings.spectator_delay)


def _standing(tournament: Tournament) -> Iterator[_Wanted]:
    """Every notice that holds, or that will if nobody does anything."""
    if tournament.status != "running":
        return
    yield from _before_a_fixed_start(tournament)
    undecided: dict[tuple[int, int], int] = {}
    for table in tournament.waiting:
        arrangement, deadline = table.arrangement, dated.deadline_of(tournament, table)
        for number in table.game.seats if arrangement else ():
            if arrangement and (player := tournament.entrants[number].player):
                about = _Wanted("round_opened", arrangement.seq, player, table.game.round, table.board, 0, deadline)
                yield from _for_a_player(arrangement, number, about)
                if arrangement.overdue_at and not _directs(tournament, player):
                    yield about._replace(kind="deadline_passed", cause=f"{arrangement.seq}/{deadline}", deadline=0)
        if deadline and not (arrangement and arrangement.agreed):
            undecided[table.game.round, deadline] = dated.default_at(tournament, table) if arrangement else 0
    directors = [player for player in tournament.staff if _directs(tournament, player)]
    for (round, deadline), default_at in undecided.items():
        for player in directors:
            yield _Wanted("deadline_passed", f"{round}-{deadline}", player, round, 0, 0, default_at, deadline)


def _directs(tournament: Tournament, player: str) -> bool:
    member = tournament.staff.get(player)
    return member is not None and member.role == "director" and member.accepted


def _before_a_fixed_start(tournament: Tournament) -> Iterator[_Wanted]:
    """Of a round whose tables all open at once, so that whoever forgets it forfeits."""
    round = len(tournament.rounds) + 1
    start = schedule.next_round_starts_at(tournament)
    if (
        not start
        or tournament.busy
        or tournament.paused_at
        or tournament.cut_short
        or dated.is_by_agreement(tournament)
    ):
        return
    out = format_of(tournament.sheet).eliminated(tournament.sheet)
    # Being reminded tells a qualifier of the cut.
    known_at = tournament.idle_since + tournament.settings.spectator_delay if stages.cut_is_due(tournament) else 0
    remind_at = max(start - SOON, min(known_at, start))
    for entrant in (
        tournament.entrants[number] for number in stages.next_stage(tournament).entrants if number not in out
    ):
        if entrant.player and not entrant.out and round not in entrant.byes:
            yield _Wanted("game_soon", f"{round}-{start}", entrant.player, round, 0, start, 0, remind_at, start)


def _for_a_player(arrangement: Arrangement, entrant: int, about: _Wanted) -> Iterator[_Wanted]:
    proposal, agreed, deadline = arrangement.proposal, arrangement.agreed, about.deadline
    if proposal and proposal.entrant != entrant:
        yield _about_a_time(about, "time_proposed", proposal.seq, proposal.time, proposal.open_until)
    if agreed and not agreed.now:
        if agreed.entrant == entrant:
            yield _about_a_time(about, "time_agreed", agreed.seq, agreed.time, agreed.time)
        soon = _about_a_time(about, "game_soon", agreed.seq, agreed.time, agreed.time)
        yield soon._replace(not_before=agreed.time - SOON)
    if agreed or arrangement.overdue_at:
        return
    about = about._replace(stale_after=deadline)
    if deadline:
        remind_at = max(deadline - REMINDER, (arrangement.since + deadline) // 2)
        yield about._replace(kind="deadline_soon", cause=f"{arrangement.seq}-{deadline}", not_before=remind_at)
    last = arrangement.steps[-1] if arrangement.steps and arrangement.steps[-1].seq > arrangement.seq else None
    if last is None:
        yield about
    elif not proposal and last.data.get("entrant") != entrant and _leaves_no_time(arrangement, last):
        yield about._replace(kind="time_needed", cause=last.seq)


def _about_a_time(about: _Wanted, kind: NoticeKind, seq: int, time: int, stale_after: int) -> _Wanted:
    return about._replace(kind=kind, cause=seq, time=time, deadline=0, stale_after=stale_after)


def _leaves_no_time(arrangement: Arrangement, step: Event) -> bool:
    """An agreed time has come to nothing."""
    accepted = (one.data["proposal"] for one in arrangement.steps if one.type == "time_accepted")
    return step.data["proposal"] in accepted if step.type == "time_withdrawn" else step.type.startswith("time_")


def _news(tournament: Tournament, event: Event) -> Iterator[Change]:
    """What is told once, to those who are there at the time."""
    data = event.data
    if event.type == "dates_set":
        players = [entrant.player for entrant in tournament.entrants.values() if entrant.player and not entrant.out]
        round = data["rounds"][0]["round"] if len(data["rounds"]) == 1 else 0
        dates = dated.dates_of(tournament, round)
        wanted = _Wanted("dates_changed", f"all/{event.seq}", "", round, 0, dates.starts_at, dates.deadline)
        yield Withdrawal(f"dates_changed/{tournament.id}/all/")
        if others := [player for player in players if player != data["by"]["player"]]:
            yield _notice(tournament, wanted, event.at)._replace(players=others)
    elif event.type in ("extended", "defaulted", "result_entered"):
        table = tournament.board(data["round"], data["board"])
        kind: NoticeKind = "dates_changed" if event.type == "extended" else "game_decided"
        for number in table.game.seats if table.arrangement else ():
            if (entrant := tournament.entrants[number]).player and not entrant.out:
                wanted = _Wanted(kind, event.seq, entrant.player, data["round"], data["board"])
                yield _notice(tournament, wanted._replace(deadline=data.get("deadline", 0)), event.at)


def _notice(tournament: Tournament, wanted: _Wanted, at: int) -> NewNotice:
    table = tournament.board(wanted.round, wanted.board) if wanted.board else None
    tab = "/dates" if table is None and tournament.dates_seq else "/pairings" if wanted.kind == "game_decided" else ""
    notice = Notice(
        id=f"{wanted.kind}/{tournament.id}/{wanted.cause}",
        kind=wanted.kind,
        at=max(at, wanted.not_before),
        link=f"/t/{tournament.id}{tab}",
        game=tournament.settings.game,
        tournament=tournament.id,
        tournament_name=tournament.settings.name,
        round=tournament.shown_round(wanted.round) or None,
        players=_opponents(tournament, table, wanted.player) if table else [],
        time=wanted.time or None,
        deadline=wanted.deadline or None,
    )
    return NewNotice([wanted.player], notice, wanted.stale_after or notice.at + LASTS, wanted.not_before)


def _opponents(tournament: Tournament, table: RoundBoard, player: str) -> list[Player]:
    entrants = (tournament.entrants[number] for number in table.game.seats)
    return [
        Player(id=one.player, name=tournament.name_of(one)) for one in entrants if one.player and one.player != player
    ]
