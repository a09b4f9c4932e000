"""Closing a table or a tournament, for the gateway and for `fairtable admin`. `by` is empty for the host.

The reason and the admin's name go into the signed record first. Asking again makes up for a note that failed.
"""

from grpc import aio

from fairtable_domain.display_names import tidy_text
from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.engine_pb2 import CloseMatchAsAdminRequest
from fairtable_proto.v1.engine_pb2_grpc import EngineServiceStub
from fairtable_proto.v1.site_pb2 import CheckAdminRequest, NoteAdminEventRequest
from fairtable_proto.v1.site_pb2_grpc import SiteServiceStub
from fairtable_proto.v1.tournaments_pb2 import CloseTournamentAsAdminRequest
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceStub
from fairtable_runtime.rpc import call

TOURNAMENT_SECONDS = 35
"""It may wait behind the pairing of a large round."""


async def close_table(accounts: aio.Channel, engine: aio.Channel, match: str, by: Player, why: str) -> None:
    site = SiteServiceStub(accounts)
    await call(site.CheckAdmin, CheckAdminRequest(by=by.id))
    asked = CloseMatchAsAdminRequest(match=match, by=by, why=tidy_text(why))
    done = await call(EngineServiceStub(engine).CloseMatchAsAdmin, asked)
    details = {"match": match, "why": done.why}
    await call(site.NoteAdminEvent, NoteAdminEventRequest(by=done.by, kind="table_closed", key=match, details=details))


async def close_tournament(accounts: aio.Channel, tournaments: aio.Channel, id: str, by: Player, why: str) -> None:
    site = SiteServiceStub(accounts)
    await call(site.CheckAdmin, CheckAdminRequest(by=by.id))
    asked = CloseTournamentAsAdminRequest(tournament=id, by=by, why=tidy_text(why))
    done = await call(TournamentsServiceStub(tournaments).CloseTournamentAsAdmin, asked, TOURNAMENT_SECONDS)
    details = {"tournament": id, "name": done.name, "why": done.why}
    await call(
        site.NoteAdminEvent, NoteAdminEventRequest(by=done.by, kind="tournament_closed", key=id, details=details)
    )
