"""A director mails the personal links. The messages service keeps the addresses, and decides who may do what."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from fairtable_api.mailing import EntrantEmail, Mailing, MailLinks
from fairtable_api.tournaments.rosters import RosterChoice
from fairtable_gateway.http.dependencies import Backends, BackendsDep, CurrentPlayer, LimitsDep, as_json
from fairtable_gateway.http.rate_limits import TOURNAMENT_COMMANDS
from fairtable_gateway.matches.replay_routes import FILE_BODY
from fairtable_gateway.tournaments.dependencies import SECONDS
from fairtable_gateway.tournaments.routes import Number
from fairtable_proto.v1 import email_pb2 as pb
from fairtable_proto.v1 import tournaments_pb2
from fairtable_runtime.rpc import ApiError, call

OFFER_SECONDS = 2

router = APIRouter(prefix="/tournaments/{id}", tags=["email"])


@router.get("/mailing", response_model=Mailing)
async def get_mailing(
    id: str,
    player: CurrentPlayer,
    backends: BackendsDep,
    language: Annotated[str, Query(max_length=64, description="Of the preview.")] = "en",
) -> Response:
    """For directors: each entrant's address, and what became of the mail to it."""
    asked = pb.GetMailingRequest(tournament=id, director=player.id, language=language)
    return as_json((await call(backends.email.GetMailing, asked, SECONDS)).view)


@router.post("/mailing", response_model=Mailing)
async def mail_links(
    id: str, body: MailLinks, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """To everyone who is `due`, as far as the day's limits allow. Asking twice sends once."""
    return await mail_link(id, 0, body, player, backends, limits)


@router.post("/entrants/{entrant}/email/send", response_model=Mailing)
async def mail_link(
    id: str, entrant: Number, body: MailLinks, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """Also if it was sent before, but not twice within a minute."""
    limits.spend(TOURNAMENT_COMMANDS, player.id)
    asked = pb.MailLinksRequest(tournament=id, director=player.id, language=body.language, entrant=entrant)
    return as_json((await call(backends.email.MailLinks, asked, SECONDS)).view)


@router.put("/entrants/{entrant}/email", response_model=Mailing)
async def set_entrant_email(
    id: str, entrant: Number, body: EntrantEmail, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """A link that has gone to the wrong address works until you renew it."""
    limits.spend(TOURNAMENT_COMMANDS, player.id)
    address = tournaments_pb2.RosterAddress(entrant=entrant, address=body.address or "")
    asked = pb.SetRosterAddressesRequest(tournament=id, director=player.id, addresses=[address])
    return as_json((await call(backends.email.SetRosterAddresses, asked, SECONDS)).view)


@router.post("/roster/addresses", response_model=Mailing, openapi_extra={"requestBody": FILE_BODY})
async def import_addresses(
    id: str, request: Request, choice: Annotated[RosterChoice, Query()], player: CurrentPlayer, backends: BackendsDep
) -> Response:
    """Takes addresses from a roster file for those who are entered already, by name. It enters nobody."""
    found = await _read_addresses(backends, id, player.id, await request.body(), choice)
    return as_json((await call(backends.email.SetRosterAddresses, found, SECONDS)).view)


async def keep_addresses_if_mail_is_on(backends: Backends, id: str, by: str, file: bytes, choice: RosterChoice) -> bool:
    """After an import, which stands whatever happens here. False if the director has to give the file again."""
    try:
        found = await _read_addresses(backends, id, by, file, choice)
        offer = await call(backends.email.GetMailOffer, pb.GetMailOfferRequest(), OFFER_SECONDS, wait_for_ready=False)
        if offer.offered:
            await call(backends.email.SetRosterAddresses, found, SECONDS)
    except ApiError as error:
        return error.reason == "no_addresses"
    return True


async def _read_addresses(
    backends: Backends, id: str, by: str, file: bytes, choice: RosterChoice
) -> pb.SetRosterAddressesRequest:
    how = tournaments_pb2.RosterChoice(**choice.model_dump())
    query = tournaments_pb2.ReadRosterAddressesRequest(tournament=id, reader=by, file=file, choice=how)
    found = (await call(backends.tournaments.ReadRosterAddresses, query, SECONDS)).addresses
    return pb.SetRosterAddressesRequest(tournament=id, director=by, addresses=found, from_file=True)
