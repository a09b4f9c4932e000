"""Directing a tournament. The tournaments service decides who may do what."""

from typing import Annotated

import orjson
from fastapi import APIRouter, Query, Request, Response

from fairtable_api.tournaments import requests
from fairtable_api.tournaments.responses import ImportedRoster, Tournament
from fairtable_api.tournaments.rosters import RosterChoice, RosterPreview
from fairtable_api.tournaments.settings import Amendment, NewTournament
from fairtable_gateway.http.dependencies import BackendsDep, CurrentPlayer, LimitsDep, as_json
from fairtable_gateway.http.rate_limits import TABLES
from fairtable_gateway.matches.replay_routes import FILE_BODY
from fairtable_gateway.messages.mailing_routes import keep_addresses_if_mail_is_on
from fairtable_gateway.tournaments.dependencies import CallerDep
from fairtable_gateway.tournaments.downloads import download
from fairtable_gateway.tournaments.routes import Number
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.accounts_pb2 import GetProfileRequest
from fairtable_proto.v1.review_pb2 import CountOpenCasesRequest
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError

router = APIRouter(prefix="/tournaments", tags=["direction"])


@router.post("", response_model=Tournament, status_code=201)
async def create_tournament(
    body: NewTournament, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """Anyone with an account may. It is rated if they are an approved organiser."""
    limits.spend(TABLES, player.id)
    profile = await call(backends.accounts.GetProfile, GetProfileRequest(player=player.id))
    if not profile.username:
        raise ApiError("no_account", "running a tournament needs an account; POST /api/v1/accounts opens one")
    backends.game_to_play(body.game)
    request = pb.CreateTournamentRequest(
        founder=player,
        approved="organiser" in profile.roles,
        game=body.game,
        template=body.template or "",
        settings=body.message(),
        key=body.key or "",
    )
    return as_json((await call(backends.tournaments.CreateTournament, request)).summary, 201)


@router.patch("/{id}", response_model=Tournament)
async def amend_tournament(body: Amendment, caller: CallerDep) -> Response:
    """Until the sign-off. Making a finished tournament longer reopens it."""
    return await caller.send(
        caller.rpc.AmendTournament, pb.AmendTournamentRequest(settings=body.message(), why=body.why or "")
    )


@router.post("/{id}/roster/preview", response_model=RosterPreview, openapi_extra={"requestBody": FILE_BODY})
async def preview_roster(request: Request, choice: Annotated[RosterChoice, Query()], caller: CallerDep) -> Response:
    """The body is CSV, xlsx or plain text, and the query says how to read it. Nothing is imported."""
    query = pb.PreviewRosterRequest(file=await request.body(), choice=pb.RosterChoice(**choice.model_dump()))
    return await caller.view(caller.rpc.PreviewRoster, query)


@router.post("/{id}/roster", response_model=ImportedRoster, openapi_extra={"requestBody": FILE_BODY})
async def import_roster(
    request: Request,
    choice: Annotated[RosterChoice, Query()],
    caller: CallerDep,
    player: CurrentPlayer,
    backends: BackendsDep,
) -> Response:
    """All of it, or nothing while the preview with the same query has `doubts`."""
    command = pb.ImportRosterRequest(file=await request.body(), choice=pb.RosterChoice(**choice.model_dump()))
    imported = await caller.send(caller.rpc.ImportRoster, command)
    kept = await keep_addresses_if_mail_is_on(backends, caller.id, player.id, command.file, choice)
    return as_json(orjson.dumps(orjson.loads(imported.body) | {"addresses_not_kept": not kept}))


@router.get("/{id}/links.csv", response_class=Response)
async def export_links(request: Request, caller: CallerDep) -> Response:
    query = pb.ExportLinksRequest(origin=str(request.base_url).rstrip("/"))
    return await download(caller, await caller.read(caller.rpc.ExportLinks, query), "-links.csv")


@router.put("/{id}/entrants/{entrant}", response_model=Tournament)
async def edit_entrant(
    entrant: Number, body: requests.EntrantDetails, caller: CallerDep, backends: BackendsDep
) -> Response:
    """A corrected name is shown at their tables too, and the player cannot change it."""
    details = pb.Particulars(name=body.name, rating=body.rating, team=body.team, category=body.category)
    edited = await caller.send(caller.rpc.EditEntrant, pb.EditEntrantRequest(entrant=entrant, details=details))
    await backends.names.given.reload(caller.id)
    return edited


@router.post("/{id}/entrants/{entrant}/disqualify", response_model=Tournament)
async def disqualify(entrant: Number, body: requests.Reason, caller: CallerDep) -> Response:
    """They lose a game under way, and rank last. Their earlier results stand."""
    return await caller.send(caller.rpc.Disqualify, pb.DisqualifyRequest(entrant=entrant, why=body.why))


@router.post("/{id}/entrants/{entrant}/link", response_model=Tournament)
async def renew_link(entrant: Number, caller: CallerDep) -> Response:
    """Their old personal link stops working. Whoever opens the new one takes the entry over."""
    return await caller.send(caller.rpc.RenewLink, pb.RenewLinkRequest(entrant=entrant))


@router.post("/{id}/start", response_model=Tournament)
async def start_tournament(caller: CallerDep) -> Response:
    return await caller.send(caller.rpc.StartTournament, pb.StartTournamentRequest())


@router.post("/{id}/pair", response_model=Tournament)
async def pair_round(caller: CallerDep) -> Response:
    """Drafts the next round afresh. The tournament finishes if its rounds are over, and pauses if too few are left.

    When a stage is over, it drafts the cut along with the next stage's first round.
    """
    return await caller.send(caller.rpc.PairRound, pb.PairRoundRequest())


@router.post("/{id}/swap", response_model=Tournament)
async def swap_entrants(body: requests.Swap, caller: CallerDep) -> Response:
    """Any two in a Swiss or in a knockout's first round. Otherwise only two seats of one board."""
    swap = pb.Swap(first=body.first, second=body.second, draft=body.draft or 0)
    return await caller.send(caller.rpc.SwapEntrants, pb.SwapEntrantsRequest(swap=swap))


@router.post("/{id}/publish", response_model=Tournament)
async def publish_round(caller: CallerDep, body: requests.Publication | None = None) -> Response:
    return await caller.send(caller.rpc.PublishRound, pb.PublishRoundRequest(draft=(body and body.draft) or 0))


@router.post("/{id}/play-off", response_model=Tournament)
async def order_play_off(caller: CallerDep, body: requests.PlayOff | None = None) -> Response:
    """Whoever is level at the line when the next cut is due plays off first. It can be ordered ahead of that."""
    clock = body.clock.message() if body and body.clock else None
    command = pb.SetPlayOffRequest(ordered=True, clock=clock, why=requests.reason_in(body))
    return await caller.send(caller.rpc.SetPlayOff, command)


@router.delete("/{id}/play-off", response_model=Tournament)
async def call_off_play_off(caller: CallerDep) -> Response:
    """Those who are level then go in the order of the standings' rows. If it has begun, take its rounds back first."""
    return await caller.send(caller.rpc.SetPlayOff, pb.SetPlayOffRequest(ordered=False))


@router.post("/{id}/pause", response_model=Tournament)
async def pause_tournament(caller: CallerDep, body: requests.OptionalReason | None = None) -> Response:
    """No round starts by itself, and an arena's time stands still. Games under way go on. `why` is announced."""
    return await caller.send(caller.rpc.PauseTournament, pb.PauseTournamentRequest(why=requests.reason_in(body)))


@router.post("/{id}/resume", response_model=Tournament)
async def resume_tournament(caller: CallerDep) -> Response:
    return await caller.send(caller.rpc.ResumeTournament, pb.ResumeTournamentRequest())


@router.post("/{id}/finish", response_model=Tournament)
async def finish_tournament(caller: CallerDep) -> Response:
    """No more rounds. It is finished once the games under way have ended."""
    return await caller.send(caller.rpc.FinishTournament, pb.FinishTournamentRequest())


@router.post("/{id}/sign-off", response_model=Tournament)
async def sign_off(caller: CallerDep, backends: BackendsDep, body: requests.SignOff | None = None) -> Response:
    """Makes the standings final."""
    waiting = (await call(backends.review.CountOpenCases, CountOpenCasesRequest(tournament=caller.id))).count
    known = pb.SignOff(open_cases=waiting, regardless=bool(body and body.despite_cases))
    return await caller.send(caller.rpc.SignOffStandings, pb.SignOffStandingsRequest(sign_off=known))


@router.post("/{id}/cancel", response_model=Tournament)
async def cancel_tournament(body: requests.Reason, caller: CallerDep) -> Response:
    return await caller.send(caller.rpc.CancelTournament, pb.CancelTournamentRequest(why=body.why))


@router.post("/{id}/announcements", response_model=Tournament)
async def announce(body: requests.NewAnnouncement, caller: CallerDep) -> Response:
    """Arbiters may too."""
    announcement = pb.Announcement(text=body.text, key=body.key or "")
    return await caller.send(caller.rpc.Announce, pb.AnnounceRequest(announcement=announcement))


@router.post("/{id}/staff", response_model=Tournament)
async def appoint(body: requests.Appointment, caller: CallerDep) -> Response:
    role = pb.StaffRole.Value(f"STAFF_ROLE_{body.role.upper()}")
    return await caller.send(caller.rpc.AppointStaff, pb.AppointStaffRequest(username=body.username, role=role))


@router.delete("/{id}/staff/{official}", response_model=Tournament)
async def dismiss(official: str, caller: CallerDep) -> Response:
    """A director dismisses someone, or they step down themselves."""
    return await caller.send(caller.rpc.DismissStaff, pb.DismissStaffRequest(player=official))


@router.post("/{id}/staff/accept", response_model=Tournament)
async def accept_staff_role(caller: CallerDep) -> Response:
    """Agrees to be listed on the staff. To decline, dismiss yourself."""
    return await caller.send(caller.rpc.AcceptStaffRole, pb.AcceptStaffRoleRequest())
