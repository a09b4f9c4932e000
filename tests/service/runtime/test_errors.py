import asyncio

import pytest
from grpc import aio

from fairtable_proto.v1.dealer_pb2 import CommitRequest
from fairtable_proto.v1.dealer_pb2_grpc import DealerServiceStub, add_DealerServiceServicer_to_server
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_record import HostKey
from fairtable_runtime.messaging.subscription import Subscription
from fairtable_runtime.retries import attempt
from fairtable_runtime.rpc.auth_interceptor import AuthInterceptor
from fairtable_runtime.rpc.client import call, channel_to, set_credentials
from fairtable_runtime.rpc.errors import HTTP_STATUS, ApiError, Retryable
from fairtable_runtime.rpc.service_auth import CallerKeys, ServiceCredentials
from fairtable_runtime.storage.event_store import EventRecord, EventStore
from fairtable_runtime.storage.sqlite import SqliteRecorder

PASSING = {"unavailable", "full", "bad_pass", "internal", "too_fast", "too_slow"}


@pytest.fixture
async def store(tmp_path):
    store = EventStore(SqliteRecorder(tmp_path / "store"))
    writer = asyncio.create_task(store.run())
    yield store
    writer.cancel()


async def test_the_caller_learns_whether_an_error_is_passing():
    class Dealer:
        async def Commit(self, request, context):
            raise ApiError(request.match, "no")

        Shuffle = Reveal = Commit

    server = aio.server(interceptors=[AuthInterceptor(CallerKeys({"engine": HostKey(bytes(32)).public}))])
    add_DealerServiceServicer_to_server(Dealer(), server)
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    await server.start()
    set_credentials(ServiceCredentials("engine", bytes(32)))
    async with channel_to(address) as channel:
        commit = DealerServiceStub(channel).Commit
        for code in HTTP_STATUS:
            with pytest.raises(ApiError) as raised:
                await call(commit, CommitRequest(match=code))
            assert (raised.value.code, isinstance(raised.value, Retryable)) == (code, code in PASSING)
        await server.stop(None)
        with pytest.raises(Retryable):
            await call(commit, CommitRequest(), 0.1)


@pytest.mark.parametrize("code", sorted(PASSING))
async def test_a_passing_error_never_makes_a_dead_letter(store, code):
    async def react(facts, position):
        raise ApiError(code, "not just now")

    subscription = Subscription("engine", bool, react)
    with pytest.raises(Retryable):
        await subscription.deliver(store, [Fact(position=1)], 1)
    assert (await subscription.count_dead_letters(store), await store.position("engine")) == (0, 0)


async def test_a_version_conflict_never_makes_a_dead_letter(store):
    await store.commit(taken := [EventRecord("match", 1, "heard", b"")])
    subscription = Subscription("engine", bool, lambda facts, position: store.commit(taken, position))
    with pytest.raises(Retryable):
        await subscription.deliver(store, [Fact(position=1)], 1)
    assert (await subscription.count_dead_letters(store), await store.position("engine")) == (0, 0)


def test_a_loop_outlives_any_error_and_reports_a_permanent_one_once(caplog):
    for code in ("unavailable", "not_now", "not_now"):
        with attempt("start the round"):
            raise ApiError(code, "no")
    assert caplog.messages == ["cannot start the round: no (not_now)"]
