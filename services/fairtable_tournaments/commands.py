"""What each request adds to the log. One that was already granted adds nothing, so repeating it is harmless."""

import orjson
from grpc import aio

from fairtable_domain.display_names import tidy_name, tidy_text
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.accounts_pb2 import FindPlayerRequest
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_proto.v1.common_pb2 import Player
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log import reducer, schedule
from fairtable_tournament_log.events.director import final_standings
from fairtable_tournament_log.state import InvalidTransition, Tournament
from fairtable_tournaments import invitations, pairings, rosters, settings_io
from fairtable_tournaments.live_tournament import LiveTournament, UnitOfWork
from fairtable_tournaments.scheduler import do_what_is_due

MINUTE_OF = {
    "amend": "amended",
    "enter": "claimed",
    "import_roster": "entered",
    "edit": "edited",
    "check_in": "checked_in",
    "withdraw": "withdrew",
    "reinstate": "reinstated",
    "disqualify": "disqualified",
    "renew_link": "link_renewed",
    "ask_bye": "bye_asked",
    "drop_bye": "bye_dropped",
    "start": "started",
    "pair": "paired",
    "swap": "swapped",
    "publish": "published",
    "pause": "paused",
    "resume": "resumed",
    "finish": "cut_short",
    "sign_off": "signed_off",
    "cancel": "cancelled",
    "announce": "announced",
    "appoint": "appointed",
    "dismiss": "dismissed",
}
_ABOUT_AN_ENTRANT = ("edit", "check_in", "withdraw", "reinstate", "disqualify", "renew_link", "ask_bye", "drop_bye")


async def carry(loaded: LiveTournament, request: pb.SubmitRequest, accounts: aio.Channel) -> None:
    if (motion := request.WhichOneof("motion")) is None:
        raise ApiError("invalid", "the request holds no motion")
    async with loaded.unit_of_work() as work:
        by = request.caller
        about = {"entrant": request.entrant} if motion in _ABOUT_AN_ENTRANT else {}
        # First of all, so that a stranger learns nothing and costs nothing.
        reducer.check_right(work.tournament, MINUTE_OF[motion], {"by": {"player": by.id, "name": by.name}} | about)
        if about:
            _about_an_entrant(work, request, motion)
        elif motion == "enter":
            _enter(loaded, work, by, request.enter)
        elif motion == "import_roster":
            await rosters.enrol(work, by, request.import_roster)
        elif motion == "appoint":
            wanted = FindPlayerRequest(username=request.appoint.username)
            found = await call(AccountsServiceStub(accounts).FindPlayer, wanted)
            if work.tournament.role_of(found.player.id) != request.appoint.role:
                work.add("appointed", by, player=found.player.id, name=found.player.name, role=request.appoint.role)
        elif motion == "pair":
            await pairings.draft(work, by)
        else:
            _direct(work, request, motion)
        if motion in ("start", "finish"):
            await do_what_is_due(work)


def _enter(loaded: LiveTournament, work: UnitOfWork, by: Player, admission: pb.Admission) -> None:
    tournament = work.tournament
    if admission.link:
        entrant = invitations.invited_by(loaded, admission.link)
        if entrant.player != by.id or not entrant.claimed:
            work.add("claimed", by, entrant=entrant.number, player=by.id, guest=admission.guest)
    elif not tournament.entry_of(by.id):
        _check_entry_discreetly(loaded, tournament, by)
        particulars = {"name": by.name, "rating": admission.rating if admission.HasField("rating") else None}
        work.add(
            "entered", by, entrant=len(tournament.entrants) + 1, player=by.id, guest=admission.guest, **particulars
        )


def _check_entry_discreetly(loaded: LiveTournament, tournament: Tournament, by: Player) -> None:
    """The reducer's own reason could be that play is over, before the public may know it."""
    if (seen := loaded.seen_by(by.id)) is loaded.live or seen.closed:
        return
    if tournament.settings.entry == "invite":
        raise InvalidTransition("invite_only", "this tournament is by invitation; ask its director for a personal link")
    if not tournament.open_to_entry:
        raise InvalidTransition("entry_closed", "entry to this tournament has closed")


def _about_an_entrant(work: UnitOfWork, request: pb.SubmitRequest, motion: str) -> None:
    entrant = work.tournament.entrant(request.entrant)
    data: dict[str, object] = {}
    if motion == "edit":
        rating = request.edit.rating if request.edit.HasField("rating") else None
        data = {"name": tidy_name(request.edit.name), "rating": rating}
    elif motion == "disqualify":
        data = {"why": tidy_text(request.disqualify)}
    elif motion in ("ask_bye", "drop_bye"):
        data = {"round": request.ask_bye or request.drop_bye}
    already = {
        "edit": data == {"name": entrant.name, "rating": entrant.rating},
        "check_in": entrant.checked_in,
        "withdraw": entrant.out == "withdrawn",
        "reinstate": not entrant.out,
        "disqualify": entrant.out == "disqualified",
        "ask_bye": request.ask_bye in entrant.byes,
        "drop_bye": request.drop_bye not in entrant.byes,
    }
    if not already.get(motion):
        work.add(MINUTE_OF[motion], request.caller, entrant=entrant.number, **data)


def _direct(work: UnitOfWork, request: pb.SubmitRequest, motion: str) -> None:
    tournament, by = work.tournament, request.caller
    if _is_so(tournament, request, motion):
        return
    if motion == "amend":
        if changes := settings_io.changes_to(tournament.written_settings, orjson.loads(request.amend)):
            work.add("amended", by, changes=changes)
    elif motion == "start":
        work.add("started", by, seeding=schedule.seeding(tournament))
    elif motion == "swap":
        _check_draft(tournament, request.swap.draft)
        work.add("swapped", by, first=request.swap.first, second=request.swap.second)
    elif motion == "publish":
        _check_draft(tournament, request.publish)
        pairings.publish(work, by)
    elif motion == "sign_off":
        if (waiting := request.sign_off.open_cases) and not request.sign_off.regardless:
            raise InvalidTransition(
                "cases_open", f"{waiting} cases wait for a ruling; hear them, or send `despite_cases`"
            )
        work.add("signed_off", by, standings=final_standings(tournament), open_cases=waiting)
    elif motion == "cancel":
        work.add("cancelled", by, why=tidy_text(request.cancel))
    elif motion == "announce":
        work.add("announced", by, text=tidy_text(request.announce.text), key=request.announce.key)
    elif motion == "dismiss":
        work.add("dismissed", by, player=request.dismiss, name=tournament.staff[request.dismiss].name)
    else:
        work.add(MINUTE_OF[motion], by)


def _is_so(tournament: Tournament, request: pb.SubmitRequest, motion: str) -> bool:
    key = request.announce.key
    return {
        "start": bool(tournament.started_at),
        "publish": any(published.seq == request.publish for published in tournament.rounds[-1:]),
        "pause": bool(tournament.paused_at),
        "resume": not tournament.paused_at,
        "finish": tournament.cut_short or bool(tournament.finished_at),
        "sign_off": tournament.status == "final",
        "cancel": tournament.status == "cancelled",
        "announce": bool(key) and any(said.data["key"] == key for said in tournament.announcements),
        "dismiss": request.dismiss not in tournament.staff,
    }.get(motion, False)


def _check_draft(tournament: Tournament, seen: int) -> None:
    if tournament.draft and seen and seen != tournament.draft.seq:
        raise InvalidTransition("draft_changed", "the draft has changed since you looked at it; look again")
