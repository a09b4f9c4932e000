"""Taking part in a tournament. What an entrant may do for themselves, a director may do for them."""

import orjson
from fastapi import APIRouter, Response

from fairtable_api.tournaments.registration import answer_messages
from fairtable_api.tournaments.requests import EntryDevice, EntryKey, EntryRequest, InPerson, OptionalReason, reason_in
from fairtable_api.tournaments.responses import Entered, EntryReceipt, Tournament
from fairtable_gateway.http.dependencies import BackendsDep, CurrentIdentity
from fairtable_gateway.tournaments.dependencies import CallerDep
from fairtable_gateway.tournaments.routes import Number
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.accounts_pb2 import GetRatingRequest
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError

router = APIRouter(prefix="/tournaments/{id}/entrants", tags=["tournaments"])


@router.post("", response_model=Entered)
async def enter(
    caller: CallerDep, identity: CurrentIdentity, backends: BackendsDep, body: EntryRequest | None = None
) -> Response:
    """Enters you, or with `link` gives you that place on the roster. See `you.entrant.status`: you may have to wait."""
    asked = body.model_dump(exclude_none=True) if body else {}
    asked["answers"] = answer_messages(asked.get("answers", {}))
    device = pb.EntryDevice(**{name: asked.pop(name, "") for name in EntryDevice.model_fields})
    admission = pb.Admission(**asked, guest=not identity.username)
    summary = orjson.loads(await caller.read(caller.rpc.GetTournament, pb.GetTournamentRequest()))
    try:
        known = await call(
            backends.accounts.GetRating, GetRatingRequest(player=identity.player.id, game=summary["game"]), 2
        )
        if known.HasField("rating"):
            admission.rating = known.rating
    except ApiError:
        # Better unseeded than shut out, unless the rating decides who may enter.
        if not admission.link and (summary["min_rating"] or summary["max_rating"]):
            raise
    return await caller.send(caller.rpc.Enter, pb.EnterRequest(admission=admission, device=device))


@router.post("/me/keys", response_model=EntryReceipt)
async def add_entry_key(body: EntryKey, caller: CallerDep) -> Response:
    """Logs the key of another device for your own entry. A key that is there already gets the same receipt."""
    device = pb.EntryDevice(**body.model_dump(exclude_none=True))
    return await caller.send(caller.rpc.AddEntryKey, pb.AddEntryKeyRequest(device=device))


@router.post("/{entrant}/check-in", response_model=Tournament)
async def check_in(entrant: Number, caller: CallerDep) -> Response:
    return await caller.send(caller.rpc.CheckIn, pb.CheckInRequest(entrant=entrant))


@router.post("/{entrant}/withdraw", response_model=Tournament)
async def withdraw(entrant: Number, caller: CallerDep, body: OptionalReason | None = None) -> Response:
    """A game under way goes on, and one that they have not sat down to is forfeited at once."""
    return await caller.send(caller.rpc.Withdraw, pb.WithdrawRequest(entrant=entrant, why=reason_in(body)))


@router.post("/{entrant}/reinstate", response_model=Tournament)
async def reinstate(entrant: Number, caller: CallerDep, body: OptionalReason | None = None) -> Response:
    """Only a director can reinstate someone whom a director took out, or whose tie in a bracket was given away."""
    return await caller.send(caller.rpc.Reinstate, pb.ReinstateRequest(entrant=entrant, why=reason_in(body)))


@router.put("/{entrant}/byes/{round}", response_model=Tournament)
async def ask_for_bye(entrant: Number, round: Number, caller: CallerDep) -> Response:
    return await caller.send(caller.rpc.RequestBye, pb.RequestByeRequest(entrant=entrant, round=round))


@router.delete("/{entrant}/byes/{round}", response_model=Tournament)
async def drop_bye(entrant: Number, round: Number, caller: CallerDep) -> Response:
    return await caller.send(caller.rpc.DropBye, pb.DropByeRequest(entrant=entrant, round=round))


@router.put("/{entrant}/in-person", response_model=Tournament)
async def set_in_person(entrant: Number, body: InPerson, caller: CallerDep) -> Response:
    """A director checks in someone who has no device. From the next round their games are on a real board."""
    return await caller.send(caller.rpc.SetInPerson, pb.SetInPersonRequest(entrant=entrant, in_person=body.in_person))
