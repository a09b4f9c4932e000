"""Whether a roster's personal link lets its holder in, on a site that is closed to guests."""

import orjson

from fairtable_api.accounts import PersonalLink
from fairtable_gateway.http.dependencies import Backends
from fairtable_proto.v1.accounts_pb2 import GetProfileRequest
from fairtable_proto.v1.tournaments_pb2 import GetTournamentRequest, ReadInvitationRequest
from fairtable_runtime.rpc import call

_TRUSTED = {"admin", "organiser"}
"""Any account can make a tournament and its links, so only these organisers' count."""


async def admits_a_guest(backends: Backends, link: PersonalLink) -> bool:
    """It raises if the link does not work at all."""
    await call(backends.tournaments.ReadInvitation, ReadInvitationRequest(tournament=link.tournament, link=link.link))
    shown = await call(backends.tournaments.GetTournament, GetTournamentRequest(tournament=link.tournament))
    summary = orjson.loads(shown.view)
    founder = next(member["id"] for member in summary["staff"] if member["founder"])
    profile = await call(backends.accounts.GetProfile, GetProfileRequest(player=founder))
    return summary["status"] in ("entry", "running") and not profile.banned and not _TRUSTED.isdisjoint(profile.roles)
