import asyncio
import logging
from contextlib import suppress
from types import SimpleNamespace

import pytest

from fairtable_cli.supervisor.locks_and_ports import free_inner_ports
from fairtable_gateway.http.rate_limits import MOST_STREAMS
from fairtable_proto.v1.dealer_pb2 import CommitRequest, CommitResponse
from fairtable_proto.v1.dealer_pb2_grpc import DealerServiceStub, add_DealerServiceServicer_to_server
from fairtable_proto.v1.feed_pb2 import WatchRequest, WatchResponse
from fairtable_proto.v1.feed_pb2_grpc import FeedServiceServicer, FeedServiceStub, add_FeedServiceServicer_to_server
from fairtable_record import HostKey
from fairtable_runtime.rpc.client import call, channel_to, set_credentials
from fairtable_runtime.rpc.errors import Retryable
from fairtable_runtime.rpc.server import MOST_PENDING_CALLS, RpcServer
from fairtable_runtime.rpc.service_auth import CallerKeys, ServiceCredentials
from tests.support.platform import until


class Dealer:
    """Holds every call until it is told to answer."""

    def __init__(self):
        self.calls, self.answer = 0, asyncio.Event()

    async def Commit(self, request, context):
        self.calls += 1
        await self.answer.wait()
        return CommitResponse(commitment="0" * int(request.match or 0))

    Shuffle = Reveal = Commit


@pytest.fixture
async def dealer():
    dealer, keys = Dealer(), CallerKeys({"engine": HostKey(bytes(32)).public})
    (dealer.port,) = free_inner_ports(1)
    dealer.address = f"127.0.0.1:{dealer.port}"
    dealer.server = RpcServer(
        SimpleNamespace(name="dealer", listen=dealer.address, tls=None, caller_keys=lambda: keys, ping_seconds=2)
    )
    dealer.server.add_servicer(add_DealerServiceServicer_to_server, dealer)
    await dealer.server.start()
    yield dealer
    dealer.answer.set()
    await dealer.server.stop(None)


def commit(channel, size=0):
    set_credentials(ServiceCredentials("engine", bytes(32)))
    return asyncio.create_task(call(DealerServiceStub(channel).Commit, CommitRequest(match=str(size)), 100))


async def test_a_server_that_stops_answers_its_waiting_calls_instead_of_cutting_them_off(dealer):
    async with channel_to(dealer.address) as channel:
        pass_ = ServiceCredentials("engine", bytes(32)).metadata_for("dealer")
        waiting = DealerServiceStub(channel).Commit(CommitRequest(), metadata=pass_)
        await until(lambda: dealer.calls)
        await dealer.server.stop(0.01)
        assert await waiting.details() == "unavailable"


async def test_a_caller_that_goes_while_its_answer_is_being_written_is_no_fault(dealer, caplog):
    connections, caller_gone, lost = [], False, 0

    async def carry(reader, writer):
        nonlocal lost
        while data := await reader.read(65_536):
            if caller_gone:
                lost += len(data)
            else:
                writer.write(data)
        return

    async def proxy(reader, writer):
        onward_reader, onward_writer = await asyncio.open_connection("127.0.0.1", dealer.port)
        connections.extend([writer, onward_writer])
        await asyncio.gather(carry(reader, onward_writer), carry(onward_reader, writer), return_exceptions=True)

    server = await asyncio.start_server(proxy, "127.0.0.1", 0)
    async with server, channel_to(f"127.0.0.1:{server.sockets[0].getsockname()[1]}") as channel:
        asking = commit(channel, 6_000_000)
        await until(lambda: dealer.calls)
        caller_gone = True
        dealer.answer.set()
        await until(lambda: lost > 4_000_000)
        for connection in connections:
            connection.transport.abort()
        with pytest.raises(Retryable):
            await asking
    await dealer.server.stop(1)
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR] == []


async def test_a_stream_that_writes_after_its_server_has_stopped_is_no_fault(caplog):
    stopped = asyncio.Event()

    class Feed(FeedServiceServicer):
        async def Watch(self, request, context):
            yield WatchResponse()
            with suppress(asyncio.CancelledError):
                await stopped.wait()
            await stopped.wait()
            yield WatchResponse()

    address, keys = f"127.0.0.1:{free_inner_ports(1)[0]}", CallerKeys({"gateway": HostKey(bytes(32)).public})
    server = RpcServer(SimpleNamespace(name="feed", listen=address, tls=None, caller_keys=lambda: keys, ping_seconds=2))
    server.add_servicer(add_FeedServiceServicer_to_server, Feed())
    await server.start()
    async with channel_to(address) as channel:
        pass_ = ServiceCredentials("gateway", bytes(32)).metadata_for("feed")
        watching = FeedServiceStub(channel).Watch(WatchRequest(), metadata=pass_)
        await watching.read()
        await server.stop(None)
        stopped.set()
        await server.stop(None)
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING] == []


async def test_two_thousand_calls_that_come_at_once_are_all_held_and_served(dealer):
    async with channel_to(dealer.address) as channel:
        await channel.channel_ready()
        asking = [commit(channel) for _ in range(2000)]
        await until(lambda: dealer.calls == 2000 or any(each.done() for each in asking))
        dealer.answer.set()
        assert await asyncio.gather(*asking, return_exceptions=True) == [CommitResponse()] * 2000


def test_the_long_calls_of_a_full_gateway_may_all_wait():
    assert MOST_PENDING_CALLS >= 3 * MOST_STREAMS
