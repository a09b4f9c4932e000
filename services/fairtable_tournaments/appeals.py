"""Keeps the pairing row from undoing an appeal."""

from grpc import aio

from fairtable_domain.errors import result_appealed
from fairtable_proto.v1.review_pb2 import GetAppealsRequest
from fairtable_proto.v1.review_pb2_grpc import ReviewServiceStub
from fairtable_runtime.rpc.client import call
from fairtable_tournament_log.state import RoundBoard, Tournament
from fairtable_tournaments.engine_client import SECONDS


async def check_not_appealed(review: aio.Channel, tournament: Tournament, table: RoundBoard, official: str) -> None:
    # Only a ruling can be appealed, so other boards are mended even while the review service is away.
    for match in [match for match in tournament.rulings if tournament.by_match.get(match) is table]:
        appeals = await call(ReviewServiceStub(review).GetAppeals, GetAppealsRequest(match=match), SECONDS)
        has_last_word = appeals.last_word == official and tournament.role_of(official) == "director"
        # A replay is a new game, whose result the other officials may set.
        if official in appeals.against or (appeals.last_word and match == table.match and not has_last_word):
            raise result_appealed()
