"""Services on machines of their own, whose clocks disagree, and a start that is scheduled by people's watches."""

import asyncio
import time
from contextlib import AsyncExitStack
from functools import partial

import pytest

from fairtable_proto.v1.time_pb2_grpc import add_TimeServiceServicer_to_server
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.client import channel_to, set_credentials
from fairtable_runtime.rpc.server import RpcServer
from fairtable_runtime.rpc.service_auth import issue_credentials
from fairtable_runtime.settings import ServiceSettings
from fairtable_runtime.site_time.clock import SECOND, SiteClock, site_clock
from fairtable_runtime.site_time.sync import TimeSync
from tests.support.platform import until
from tests.support.tournaments import new_tournament, reaches

HOUR = 3600 * SECOND


@pytest.fixture
async def start(tmp_path_factory, monkeypatch):
    data = tmp_path_factory.mktemp("time")
    credentials = issue_credentials(data / "keys")
    peers = {name: f"unix:{data}/{name}" for name in ("accounts", "matchmaking", "tournaments")}
    # As in a container, whose data folder is read-only.
    monkeypatch.setattr(SiteClock, "save", lambda *_: None)

    async def start(name, wall_error, uptime):
        settings = ServiceSettings(name=name, listen=peers[name], peers=peers, nats=[], data=data)
        clock = SiteClock(lambda: time.monotonic_ns() + uptime, lambda: time.time_ns() + wall_error)
        sync, server = TimeSync(settings, clock), RpcServer(settings)
        set_credentials(credentials[name])
        await sync.join(True, asyncio.Event())
        server.add_servicer(add_TimeServiceServicer_to_server, sync)
        await server.start()
        held.push_async_callback(server.stop, None)
        keeper = await held.enter_async_context(channel_to(peers["accounts"]))
        clock.server, clock.run = server, partial(sync.run, lambda _: keeper)
        return clock

    async with AsyncExitStack() as held:
        yield start


def is_true(clock, plus=0):
    return abs(clock.time_ns() - time.time_ns() - plus) < 2 * SECOND


async def test_machines_whose_clocks_disagree_share_one_time_through_the_keepers_restart(start):
    early = asyncio.create_task(start("matchmaking", wall_error=HOUR, uptime=5 * HOUR))
    keeper = await start("accounts", wall_error=0, uptime=0)
    follower = await early
    assert is_true(follower)

    await keeper.server.stop(None)
    assert is_true(await start("tournaments", wall_error=-HOUR, uptime=9 * HOUR))
    keeper = await start("accounts", wall_error=HOUR, uptime=2 * HOUR)
    assert is_true(keeper)

    keeper.set(keeper.offset + HOUR)
    following = asyncio.create_task(follower.run())
    await until(lambda: is_true(follower, plus=HOUR))
    following.cancel()


async def test_a_scheduled_start_waits_for_the_wall_clock_while_site_time_is_ahead(people, clock, monkeypatch):
    monkeypatch.setattr(site_clock, "ahead_ms", 3_600_000)
    starts_at = now() - 1000
    tournament, _ = await new_tournament(people, 2, format="round_robin", starts_at=starts_at)
    await clock.advance(1)
    state = await tournament.get()
    assert (state.status, state.paused, state.next_round_at) == ("entry", False, starts_at + 3_600_000)

    site_clock.ahead_ms = 0
    await clock.jump(6)
    await reaches(tournament, lambda state: state.status == "running")
