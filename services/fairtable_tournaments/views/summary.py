"""The tournament at a glance, its entrants, and what people did in it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from fairtable_api.tournaments import responses as api
from fairtable_domain.display_names import name_key
from fairtable_runtime.asyncutil import now
from fairtable_tournament_log import schedule
from fairtable_tournament_log.events.field import paired_entrants
from fairtable_tournament_log.state import Entrant, Tournament
from fairtable_tournaments import invitations
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.registration.headcount import headcount, is_unapproved
from fairtable_tournaments.registration.views import registration
from fairtable_tournaments.settings_io import points, shown_settings
from fairtable_tournaments.start_time import next_round_at
from fairtable_tournaments.views import as_json, author_of, dates, interruptions, stages, tag_of
from fairtable_tournaments.views.labels import Labels
from fairtable_tournaments.views.listed import file_name, listed

EVENTS_A_PAGE = 100
_LISTED_HOST_EVENTS = (
    *("held", "outage", "withdrew", "forfeited", "table_closed", "seat_reassigned"),
    *("time_lapsed", "time_missed", "overdue", "defaulted", "arena_ended", "cancelled"),
)
_TOO_LONG_FOR_A_LIST = (
    "inputs",
    "boards",
    "byes",
    "walkovers",
    "matches",
    "seeding",
    "qualifiers",
    "order",
    "standings",
    "request",
    "key",
    *("commitment", "nonce", "signer", "secret"),
)


def progress(seen: Tournament, timely: Tournament) -> api.Progress:
    return api.Progress(
        paused=bool(timely.paused_at),
        pause_reason=timely.pause_reason if timely.paused_at else None,
        planned_rounds=schedule.planned_rounds(seen),
        next_round_at=next_round_at(timely),
        ends_at=schedule.ends_at(timely),
        round_labels=Labels(seen).rounds(),
        stage_progress=stages.stage_progress(seen),
    )


async def summary(loaded: LiveTournament, reader: str) -> api.Tournament:
    you = await _you(loaded, reader) if reader else None
    scores = await loaded.scores_of(loaded.seen_by(reader)) if loaded.live.event_settings.stages else None
    seen = loaded.seen_by(reader)
    # Whatever the delay, an entrant must hear the director and know when to be back.
    timely = loaded.live if loaded.live.entry_of(reader) else seen
    view = api.Tournament(
        **dict(shown_settings(seen.event_settings)) | dict(listed(seen)) | dict(progress(seen, timely)),
        seq=seen.last.seq,
        names=loaded.names_tag(seen),
        file_name=file_name(loaded.public),
        open_to_entry=seen.open_to_entry,
        registration=registration(loaded, reader),
        playing=len(seen.playing) + len(seen.waiting),
        dates=dates.dates(timely) if timely.dates_seq else None,
        overdue=dates.overdue_count(seen) if seen.dates_seq else 0,
        drafted=loaded.live.is_official(reader) and seen.draft is not None,
        draft_dropped=loaded.live.is_official(reader) and seen.draft_dropped,
        no_room=_lack_of_room(loaded) if loaded.live.is_official(reader) else None,
        ended_early=seen.cut_short,
        taken_back=_taken_back(timely),
        cancellation=interruptions.cancellation(loaded, timely),
        hold_up=interruptions.hold_up(loaded, reader),
        restored_at=loaded.outages.restored_at or None,
        approved=seen.approved,
        commitment=seen.seeds.commitment,
        has_teams=seen.has_teams,
        has_categories=seen.has_categories,
        page=loaded.page.summary,
        in_series=loaded.series is not None,
        series=_series_shown(loaded, reader),
        hand_seeding=[number for number in seen.hand_seeding if number in seen.entrants],
        cut=stages.cut(seen, scores) if scores else None,
        cut_changes=stages.cut_changes(seen, scores) if scores else [],
        staff=[
            api.StaffMember(id=player, founder=player == seen.organiser, **member._asdict())
            for player, member in seen.staff.items()
            if member.accepted or reader in seen.staff
        ],
        announcements=[
            api.Announcement(seq=event.seq, at=event.at, by=author_of(event), text=event.data["text"])
            for event in timely.announcements[:-21:-1]
        ],
        you=you,
        tag="",
        now=0,
    )
    view.tag, view.now = urgent_tag(loaded, reader) + tag_of(as_json(view)), now()
    return view


def urgent_tag(loaded: LiveTournament, reader: str) -> str:
    """Changes with what a reader must hear at once. It is made only from what their summary shows."""
    live, seen, entrant = loaded.live, loaded.seen_by(reader), loaded.live.entry_of(reader)
    timely, table = live if entrant else seen, entrant and entrant.table
    seated = entrant and table and table.opened and table.players.get(entrant.number) == reader
    urgent = (
        (seen.status, len(seen.stages), seen.traits.in_rounds and len(seen.rounds), timely.status == "cancelled"),
        (bool(timely.paused_at), schedule.next_round_at(timely), len(timely.announcements), len(timely.taken_back)),
        (
            live.role_of(reader),
            loaded.outages.restored_at,
            (held := interruptions.hold_up(loaded, reader)) and held.reason,
        ),
        entrant and (entrant.number, live.status_of(entrant)),
        (timely.dates_seq, table and table.arrangement and (table.arrangement.seq, len(table.arrangement.steps))),
        table.match if table and seated else (table.game.round, table.board) if table and table.in_person else None,
    )
    return tag_of(repr(urgent).encode())[:8]


def _series_shown(loaded: LiveTournament, reader: str) -> str | None:
    """A private series shows its private evenings, so a public evening must not lead to it."""
    series, live = loaded.series, loaded.live
    is_private = live.settings.private and loaded.public.settings.private
    return series.id if series and (not series.private or is_private or live.role_of(reader) == "director") else None


def _lack_of_room(loaded: LiveTournament) -> Literal["log", "tables"] | None:
    live = loaded.live
    if live.closed or live.cut_short:
        return None
    if loaded.usage.is_full(live):
        return "log"
    waits = live.status == "running" and not (live.traits.in_rounds and live.busy)
    return "tables" if waits and not loaded.shares.has_tables_for(live) else None


def entrants(loaded: LiveTournament, reader: str) -> api.Entrants:
    seen, directs = loaded.seen_by(reader), loaded.live.role_of(reader) == "director"
    by_name, paired = defaultdict(list), paired_entrants(seen)
    listed = [e for e in seen.entrants.values() if loaded.live.is_official(reader) or not is_unapproved(e)]
    for entrant in listed:
        by_name[_same_name(seen, entrant)].append(entrant.number)
    shown = [
        _entrant(seen, e, paired, invitations.code_of(loaded, e) if directs else None, by_name[_same_name(seen, e)])
        for e in listed
    ]
    return api.Entrants(entrants=shown, counts=Counter[str](entrant.status for entrant in shown))


def log_events(loaded: LiveTournament, reader: str, before: int) -> api.LogEvents:
    """What people did, and where the host stepped in. A draft's details are left out, so nothing is told early."""
    seen = loaded.seen_by(reader)
    newest, found = seen.last.seq, list[api.LogEvent]()
    for event in reversed(loaded.events[: min(newest, (before or newest + 1) - 1)]):
        is_cut = event.type == "published" and "stage" in event.data
        if (event.data["by"] or is_cut or event.type in _LISTED_HOST_EVENTS) and not dates.is_private(
            seen, reader, event
        ):
            data = {name: value for name, value in event.data.items() if name not in ("by", *_TOO_LONG_FOR_A_LIST)}
            if "name" in data and (renaming := seen.renamings.get(data.get("player") or data.get("named_after", ""))):
                data["name"] = renaming.name
            by = author_of(event) if event.data["by"] else None
            table = seen.by_match.get(data["match"]) if event.type == "ruled" else None
            seats = list(table.game.seats) if table else None
            found.append(api.LogEvent(seq=event.seq, at=event.at, type=event.type, by=by, data=data, entrants=seats))
            if len(found) == EVENTS_A_PAGE:
                break
    unlisted = [*seen.removed.values(), *filter(is_unapproved, seen.entrants.values())]
    removed = [api.Named(number=entrant.number, name=seen.name_of(entrant)) for entrant in unlisted]
    return api.LogEvents(minutes=found, removed=removed)


async def _you(loaded: LiveTournament, reader: str) -> api.You:
    you = api.You(
        role=None,
        invited=False,
        entrant=None,
        table=None,
        board=None,
        rank=None,
        points=None,
        eliminated=False,
        bye=None,
        done=False,
    )
    if entrant := loaded.live.entry_of(reader):
        scores = await loaded.scores_of(loaded.seen_by(reader))
        if row := scores.rows.get(entrant.number):
            you.rank, you.points, you.eliminated = row.rank, points(row.points), row.entrant in scores.eliminated
            you.stage = scores.furthest.get(row.entrant, 1) if loaded.live.event_settings.stages else None
            you.qualifies = scores.qualifies.get(row.entrant)
            in_own_stage = scores.of_stage(you.stage or 0).rows[row.entrant]
            you.group, you.group_rank = in_own_stage.group, in_own_stage.group_rank
        you.bye = None if you.eliminated else interruptions.bye_of(loaded, reader)
        you.done = interruptions.is_done(loaded.live, entrant)
        if table := entrant.table:
            label, seat = dict(Labels(loaded.live).of(table)), table.game.seats.index(entrant.number)
            if table.match and table.opened and table.players.get(entrant.number) == reader:
                you.table = api.YourTable(match=table.match, seat=seat, **label)
            if table.in_person:
                you.board = api.YourBoard(seat=seat, **label)
            you.arrangement = dates.arrangement(loaded.live, table)
        you.entrant = _entrant(
            loaded.live, entrant, {entrant.number} if loaded.live.rounds and entrant.start_number else set()
        )
    if member := loaded.live.staff.get(reader):
        you.role, you.invited = member.role, not member.accepted
    return you


def _entrant(
    tournament: Tournament, entrant: Entrant, paired: set[int], link: str | None = None, alike: Sequence[int] = ()
) -> api.Entrant:
    return api.Entrant(
        number=entrant.number,
        name=tournament.name_of(entrant),
        rating=entrant.rating,
        team=entrant.team,
        category=entrant.category,
        player=entrant.player,
        status=tournament.status_of(entrant),
        position=headcount(tournament).positions.get(entrant.number) if entrant.out == "waiting" else None,
        checked_in=entrant.checked_in,
        approval=entrant.approval,
        let_in=entrant.let_in and not entrant.out,
        start_number=entrant.start_number,
        why=entrant.why,
        byes=sorted(entrant.byes),
        link=link,
        in_person=entrant.in_person,
        locked_out=entrant.locked_out,
        removable=entrant.number not in paired,
        namesakes=[number for number in alike[:6] if number != entrant.number][:5],
    )


def _taken_back(tournament: Tournament) -> api.TakenBack | None:
    latest = tournament.taken_back[-1] if tournament.taken_back else None
    if latest is None or (tournament.rounds and tournament.rounds[-1].seq > latest.seq):
        return None
    if tournament.finished_at or (latest.type == "unstarted" and tournament.started_at):
        return None
    about = {"round": latest.data.get("round"), "why": latest.data["why"]}
    return api.TakenBack(seq=latest.seq, at=latest.at, by=author_of(latest), **about)


def _same_name(tournament: Tournament, entrant: Entrant) -> str:
    return " ".join(sorted(name_key(tournament.name_of(entrant)).replace(",", " ").split()))
