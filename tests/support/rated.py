"""Rated matches on any terms, which only a service can open."""

from fairtable_proto.v1.common_pb2 import TableTerms
from fairtable_proto.v1.engine_pb2 import CreateMatchRequest
from fairtable_proto.v1.engine_pb2_grpc import EngineServiceStub
from tests.support.rpc import call_service


async def rated_win(platform, winner, loser, **settings):
    """A rated match of boop. that the loser has resigned."""
    request = CreateMatchRequest(terms=TableTerms(game="boop", seats=2, rated=True, **settings))
    match = (await call_service(platform, "engine-boop-0", EngineServiceStub, "CreateMatch", request)).match
    await winner.sit(match)
    await loser.sit(match)
    await loser.resign(match)
    return match
