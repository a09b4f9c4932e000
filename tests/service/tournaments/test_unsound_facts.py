import asyncio
from unittest.mock import Mock

from grpc import aio

from fairtable_proto.v1.common_pb2 import Player, TableTerms
from fairtable_proto.v1.facts_pb2 import Fact, MatchAdvanced, Table
from fairtable_proto.v1.facts_pb2_grpc import add_FactsServiceServicer_to_server
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_runtime.messaging.outbox import Outbox
from fairtable_runtime.messaging.subscription import Subscription
from fairtable_runtime.rpc.client import channel_to, set_credentials
from fairtable_runtime.rpc.service_auth import ServiceCredentials
from fairtable_runtime.storage.event_store import EventRecord, EventStore
from fairtable_runtime.storage.sqlite import SqliteRecorder
from fairtable_tournaments.live_tournament import record_of
from fairtable_tournaments.reactions import MatchResultHandler
from fairtable_tournaments.repository import TournamentRepository, index
from tests.support.bundle_builder import ID, BundleBuilder
from tests.support.platform import until
from tests.support.record_builder import HOST


def ended(match, places):
    table = Table(terms=TableTerms(tournament=ID), status="over", players=[Player(id="a")] * 2, places=places)
    fact = Fact(match_advanced=MatchAdvanced(match=match, seq=9, hash="0" * 64, table=table))
    return EventRecord(match, 9, "ended", b"", fact)


async def test_an_unsound_result_does_not_hold_up_the_results_behind_it(tmp_path):
    engine, store = EventStore(SqliteRecorder(tmp_path / "engine")), EventStore(SqliteRecorder(tmp_path / "own"), index)
    tasks = [asyncio.create_task(each.run()) for each in (engine, store)]
    first_round = BundleBuilder().start().pair().publish()
    log = [record_of(event)._replace(topic="event") for event in first_round.events]
    await store.commit([*log, EventRecord(f"secret {ID}", 1, "secret_drawn", bytes(32))])
    await engine.commit([ended("m-1-1", [1, 7]), ended("m-1-2", [1, 2])])

    server = aio.server()
    add_FactsServiceServicer_to_server(Outbox("engine", engine), server)
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    await server.start()
    set_credentials(ServiceCredentials("tournaments", bytes(32)))
    results = MatchResultHandler(store, TournamentRepository(store, HOST, [], {}, Mock()))
    async with channel_to(address) as channel:
        await channel.channel_ready()
        consumer = Consumer(Subscription("engine", results.wants, results.react), channel, store)
        tasks.append(asyncio.create_task(consumer.run()))
        await until(consumer.catch_up, 10)
        for task in tasks:
            task.cancel()
    await server.stop(None)

    assert [event.topic for event in await store.read(ID, after=len(log))] == ["result"]
    assert (consumer.progress().position, consumer.progress().set_aside) == (2, 1)
