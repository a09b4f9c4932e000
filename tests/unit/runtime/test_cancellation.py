import asyncio
from contextlib import suppress
from types import SimpleNamespace

import pytest
from grpc import StatusCode, aio

from fairtable_proto.v1.dealer_pb2 import CommitRequest
from fairtable_runtime.cancellation import run_together
from fairtable_runtime.messaging import nats
from fairtable_runtime.rpc.client import call, set_credentials
from fairtable_runtime.rpc.service_auth import ServiceCredentials

SETTINGS = SimpleNamespace(
    nats=[], name="engine", tls=None, credentials=ServiceCredentials("engine", bytes(32)), ping_seconds=2
)


class Server:
    """Stands for nats-py's client. Like that, it waits for each answer with `wait_for`."""

    is_connected = False

    def __init__(self, slow):
        self.slow, self.asked = slow, asyncio.Queue()

    def jetstream(self, timeout):
        return self

    def __getattr__(self, name):
        async def request(*_, **__):
            if name == self.slow:
                self.asked.put_nowait(answer := asyncio.get_running_loop().create_future())
                await asyncio.wait_for(answer, 600)

        return request


async def ends_cancelled(task):
    await asyncio.wait([task], timeout=10)
    return task.cancelled()


@pytest.mark.parametrize("step", ["connect", "stream_info", "subscribe", "publish"])
@pytest.mark.parametrize("fails", [False, True])
async def test_the_bus_ends_when_it_is_cancelled_just_as_nats_answers(monkeypatch, step, fails):
    async def relay(bus):
        await bus.subscribe("engine", print)
        await bus.publish("engine", b"")
        await asyncio.Event().wait()

    server = Server(step)
    monkeypatch.setattr(nats, "Client", lambda: server)
    running = asyncio.create_task(nats.run_connected(SETTINGS, [relay], lambda *_: None))
    answer = await server.asked.get()
    running.cancel()
    if not answer.done():
        answer.set_exception(OSError()) if fails else answer.set_result(None)
    assert await ends_cancelled(running)


async def test_the_bus_connects_again_although_closing_fails(monkeypatch):
    async def close():
        raise ConnectionResetError

    server = Server("stream_info")
    server.is_connected, server.close = True, close
    monkeypatch.setattr(nats, "Client", lambda: server)
    running = asyncio.create_task(nats.run_connected(SETTINGS, [], lambda *_: None))
    (await server.asked.get()).set_exception(TimeoutError())
    await asyncio.wait_for(server.asked.get(), 10)
    running.cancel()
    assert await ends_cancelled(running)


async def test_a_failure_ends_a_task_that_swallows_its_first_cancellation():
    async def stubborn():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    async def fail():
        raise LookupError

    with pytest.raises(LookupError):
        await run_together(stubborn(), fail())


async def test_a_call_that_fails_as_it_is_cancelled_is_cancelled():
    async def method(*_, **__):
        asyncio.current_task().cancel()
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        raise aio.AioRpcError(StatusCode.UNAVAILABLE, aio.Metadata(), aio.Metadata())

    set_credentials(SETTINGS.credentials)
    assert await ends_cancelled(asyncio.create_task(call(method, CommitRequest())))
