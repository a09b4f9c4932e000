"""The tournament at a glance, its entrants, and what people did in it."""

from collections import defaultdict
from collections.abc import Sequence

from fairtable_api.tournaments import responses as api
from fairtable_domain.display_names import name_key
from fairtable_runtime.asyncutil import now
from fairtable_tournament_log import schedule
from fairtable_tournament_log.events.field import paired_entrants
from fairtable_tournament_log.state import Entrant, Tournament
from fairtable_tournaments import invitations
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.settings_io import points, shown_settings
from fairtable_tournaments.views import as_json, author_of, interruptions, tag_of
from fairtable_tournaments.views.labels import Labels
from fairtable_tournaments.views.listed import file_name, listed

EVENTS_A_PAGE = 100
_LISTED_HOST_EVENTS = ("held", "withdrew", "forfeited", "table_closed", "seat_reassigned")
_TOO_LONG_FOR_A_LIST = (
    "inputs",
    "boards",
    "byes",
    "walkovers",
    "matches",
    "seeding",
    "order",
    "standings",
    "request",
    "key",
)


def progress(seen: Tournament, timely: Tournament) -> api.Progress:
    return api.Progress(
        paused=bool(timely.paused_at),
        pause_reason=timely.pause_reason if timely.paused_at else None,
        planned_rounds=schedule.planned_rounds(seen),
        next_round_at=schedule.next_round_at(timely),
        ends_at=schedule.ends_at(timely),
        round_labels=Labels(seen).rounds(),
    )


async def summary(loaded: LiveTournament, reader: str) -> api.Tournament:
    you = await _you(loaded, reader) if reader else None
    seen = loaded.seen_by(reader)
    # Whatever the delay, an entrant must hear the director and know when to be back.
    timely = loaded.live if loaded.live.entry_of(reader) else seen
    view = api.Tournament(
        **dict(shown_settings(seen.settings)) | dict(listed(seen)) | dict(progress(seen, timely)),
        seq=seen.last.seq,
        names=loaded.names_tag(seen),
        file_name=file_name(loaded.public),
        open_to_entry=seen.open_to_entry,
        playing=len(seen.playing) + len(seen.waiting),
        drafted=loaded.live.is_official(reader) and seen.draft is not None,
        draft_dropped=loaded.live.is_official(reader) and seen.draft_dropped,
        ended_early=seen.cut_short,
        taken_back=_taken_back(timely),
        cancellation=interruptions.cancellation(loaded, timely),
        approved=seen.approved,
        hand_seeding=[number for number in seen.hand_seeding if number in seen.entrants],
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
    view.tag, view.now = tag_of(as_json(view)), now()
    return view


def entrants(loaded: LiveTournament, reader: str) -> api.Entrants:
    seen, directs = loaded.seen_by(reader), loaded.live.role_of(reader) == "director"
    by_name, paired = defaultdict(list), paired_entrants(seen)
    for entrant in seen.entrants.values():
        by_name[_same_name(seen, entrant)].append(entrant.number)
    shown = [
        _entrant(seen, e, paired, invitations.code_of(loaded, e) if directs else None, by_name[_same_name(seen, e)])
        for e in seen.entrants.values()
    ]
    return api.Entrants(entrants=shown)


def log_events(loaded: LiveTournament, reader: str, before: int) -> api.LogEvents:
    """What people did, and where the host stepped in. A draft's details are left out, so nothing is told early."""
    seen = loaded.seen_by(reader)
    newest, found = seen.last.seq, list[api.LogEvent]()
    for event in reversed(loaded.events[: min(newest, (before or newest + 1) - 1)]):
        if event.data["by"] or event.type in _LISTED_HOST_EVENTS:
            data = {name: value for name, value in event.data.items() if name not in ("by", *_TOO_LONG_FOR_A_LIST)}
            if "name" in data and (renaming := seen.renamings.get(data.get("player") or "")):
                data["name"] = renaming.name
            by = author_of(event) if event.data["by"] else None
            table = seen.by_match.get(data["match"]) if event.type == "ruled" else None
            seats = list(table.game.seats) if table else None
            found.append(api.LogEvent(seq=event.seq, at=event.at, type=event.type, by=by, data=data, entrants=seats))
            if len(found) == EVENTS_A_PAGE:
                break
    removed = [api.Named(number=entrant.number, name=seen.name_of(entrant)) for entrant in seen.removed.values()]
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
        you.bye = None if you.eliminated else interruptions.bye_of(loaded, reader)
        you.done = interruptions.is_done(loaded.live, entrant)
        if table := entrant.table:
            label, seat = dict(Labels(loaded.live).of(table)), table.game.seats.index(entrant.number)
            if table.match and table.opened and table.players.get(entrant.number) == reader:
                you.table = api.YourTable(match=table.match, seat=seat, **label)
            if table.in_person:
                you.board = api.YourBoard(seat=seat, **label)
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
