import asyncio
from types import SimpleNamespace

from grpc import aio

from fairtable_proto.v1.facts_pb2 import Fact, ReadFactsRequest
from fairtable_proto.v1.facts_pb2_grpc import add_FactsServiceServicer_to_server
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_runtime.messaging.outbox import Outbox
from fairtable_runtime.messaging.subscription import Subscription
from fairtable_runtime.rpc.client import channel_to, set_credentials
from fairtable_runtime.rpc.service_auth import ServiceCredentials
from fairtable_runtime.storage.event_store import DEAD_LETTER, EventRecord, EventStore
from tests.support.platform import open_store, until


async def test_a_fact_that_cannot_be_handled_becomes_a_dead_letter_and_the_rest_are_handled_once(stores, caplog):
    producer, store = EventStore(open_store(stores, "engine")), EventStore(open_store(stores, "feed"))
    server = aio.server()
    add_FactsServiceServicer_to_server(Outbox("engine", producer), server)
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    await server.start()
    set_credentials(ServiceCredentials("feed", bytes(32)))

    async def react(facts, position):
        await store.commit([EventRecord("heard", 12 // (fact.at - 2) + 20, "heard", b"") for fact in facts], position)

    async with channel_to(address) as channel:
        consumer = Consumer(Subscription("engine", lambda _: True, react), channel, store)
        tasks = [asyncio.create_task(task()) for task in (producer.run, store.run)]
        await producer.commit([EventRecord("match", at, "acted", b"", Fact(at=at)) for at in (1, 2, 3)])
        tasks.append(asyncio.create_task(consumer.run()))
        await until(consumer.catch_up)
        assert [record.version for record in await store.read("heard")] == [8, 32]
        assert [Fact.FromString(record.body).at for record in await store.read(f"{DEAD_LETTER} engine")] == [2]
        assert (consumer.progress().set_aside, await store.position("engine")) == (1, 3)
        assert "fact 2 of engine cannot be handled" in caplog.text
        for task in tasks:
            task.cancel()
    await server.stop(None)


async def test_a_read_that_waits_is_answered_by_the_next_fact_or_shortly_before_its_deadline(stores):
    producer = EventStore(open_store(stores, "engine"))
    outbox, writer = Outbox("engine", producer), asyncio.create_task(producer.run())

    def read(deadline):
        return outbox.ReadFacts(ReadFactsRequest(wait=True), SimpleNamespace(time_remaining=lambda: deadline))

    waiting = asyncio.create_task(read(300))
    assert (await read(3.01)).batch.upto == 0
    assert not waiting.done()
    await producer.commit([EventRecord("match", 1, "acted", b"", Fact(at=7))])
    assert [fact.at for fact in (await waiting).batch.facts] == [7]
    writer.cancel()
