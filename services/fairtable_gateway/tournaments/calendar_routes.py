"""Calendar feeds. A calendar program sends no token, so a player's own feed has a secret in its address."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response

from fairtable_api.tournaments.dates import CalendarAddress, NewCalendarAddress
from fairtable_gateway.http.dependencies import BackendsDep, CurrentPlayer, LimitsDep
from fairtable_gateway.http.rate_limits import CALENDAR_ADDRESSES, OWN_CALENDARS
from fairtable_gateway.tournaments.dependencies import TournamentReader
from fairtable_gateway.webapp.image_routes import Language
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_runtime.rpc.client import call

ICALENDAR = "text/calendar; charset=utf-8"

router = APIRouter(tags=["dated rounds"])


@router.get("/tournaments/{id}/calendar.ics", response_class=Response)
async def get_calendar(id: str, request: Request, backends: BackendsDep, lang: Language = "en") -> Response:
    """Its start and its rounds' dates, as the public sees them."""
    asked = pb.GetCalendarRequest(origin=_origin(request), language=lang)
    content = await TournamentReader(id, backends).read(backends.tournaments.GetCalendar, asked)
    return Response(content, media_type=ICALENDAR)


@router.get("/calendars/{secret}.ics", response_class=Response)
async def get_own_calendar(
    secret: Annotated[str, Path(max_length=64)],
    request: Request,
    backends: BackendsDep,
    limits: LimitsDep,
    lang: Language = "en",
) -> Response:
    """One player's rounds and agreed games, in all their open tournaments. `POST me/calendar` gives the address."""
    limits.spend(OWN_CALENDARS, secret)
    asked = pb.GetOwnCalendarRequest(secret=secret, origin=_origin(request), language=lang)
    content = (await call(backends.tournaments.GetOwnCalendar, asked)).view
    return Response(content, media_type=ICALENDAR, headers={"Cache-Control": "no-store"})


@router.get("/me/calendar")
async def get_calendar_address(player: CurrentPlayer, backends: BackendsDep) -> CalendarAddress:
    asked = pb.GetCalendarSecretRequest(player=player.id)
    return _address((await call(backends.tournaments.GetCalendarSecret, asked)).secret)


@router.post("/me/calendar")
async def make_calendar_address(
    body: NewCalendarAddress, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> CalendarAddress:
    """Gives your calendar an address, if it has none or you `renew` it."""
    if not body.renew and (address := await get_calendar_address(player, backends)).path:
        return address
    limits.spend(CALENDAR_ADDRESSES, player.id)
    asked = pb.SetCalendarSecretRequest(player=player.id, renew=True)
    return _address((await call(backends.tournaments.SetCalendarSecret, asked)).secret)


@router.delete("/me/calendar")
async def end_calendar_address(player: CurrentPlayer, backends: BackendsDep) -> CalendarAddress:
    asked = pb.SetCalendarSecretRequest(player=player.id)
    return _address((await call(backends.tournaments.SetCalendarSecret, asked)).secret)


def _address(secret: str) -> CalendarAddress:
    return CalendarAddress(path=f"/api/v1/calendars/{secret}.ics" if secret else None)


def _origin(request: Request) -> str:
    return str(request.base_url).rstrip("/")
