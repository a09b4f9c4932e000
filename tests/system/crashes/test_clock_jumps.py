"""The machine's clock jumps by an hour under a real site, by means of libfaketime."""

import asyncio
import json
import subprocess
import time
from email.utils import parsedate_to_datetime
from functools import partial
from pathlib import Path

import pytest

from fairtable_cli.supervisor import admin_client
from fairtable_proto.v1.status_pb2 import GetStatusRequest
from fairtable_proto.v1.status_pb2_grpc import StatusServiceStub
from fairtable_record import verify
from fairtable_runtime.rpc import call
from tests.support.people import People, events_of
from tests.support.platform import FAIRTABLE, Platform, until
from tests.support.programs import find_libfaketime
from tests.support.tournaments import beat, new_tournament, reaches

HOUR = 3600
MINUTE_EACH = {"initial": 60, "increment": 0}


class JumpingPlatform(Platform):
    def __init__(self, data, **environment):
        self._offset = data.with_suffix(".faketime")
        self.set_clock(0)
        faked = {
            "LD_PRELOAD": str(find_libfaketime() or pytest.fail("libfaketime is missing; see `make test-system`")),
            "FAKETIME_TIMESTAMP_FILE": str(self._offset),
            "FAKETIME_CACHE_DURATION": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",
            "NO_FAKE_STAT": "1",
            "PYTHONPATH": str(Path(__file__).parents[2] / "support" / "faketime"),
        }
        super().__init__(data, "--no-limits", **environment | faked)

    def set_clock(self, seconds):
        (new := self._offset.with_suffix(".new")).write_text(f"{seconds:+}\n")
        new.replace(self._offset)

    async def jump_to(self, seconds):
        """From the true time. Returns once the services have seen it."""
        self.set_clock(seconds)

        async def seen_by(service):
            status = await call(StatusServiceStub(service).GetStatus, GetStatusRequest())
            return abs(status.clock_difference_ms / 1000 - seconds) < 60

        for name in self.processes().keys() - {"nats", "dealer"}:
            async with admin_client.channel(self.data, name) as service:
                await until(partial(seen_by, service))

    def status(self):
        command = [*FAIRTABLE, "status", "--json", "--data", self.data]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)

    def has_noted_the_jump(self, store):
        return self.sql(store, "SELECT 1 FROM tracking WHERE application_name = 'wall-lead'")

    async def reboot(self):
        self.kill_everything()
        (self.data / "clock.json").write_text(json.dumps({"boot": "an earlier one", "offset_ns": 0}))
        await asyncio.to_thread(self.start)


@pytest.fixture(scope="module")
def platform(tmp_path_factory, store_setting):
    platform = JumpingPlatform(tmp_path_factory.mktemp("jumping") / "data", **store_setting())
    yield platform.start()
    platform.stop()
    platform.assert_no_fault()


async def test_an_hour_forward_shows_no_delayed_game_and_takes_nobodys_time(platform):
    async with People(platform.url) as people:
        delayed, (orange, grey) = await people.table(clock=MINUTE_EACH, spectator_delay=900)
        await orange.act(delayed, 0, "kc3")
        waiting = await orange.create_match("boop", seating=600)
        tournament, players = await new_tournament(people, 2, rounds=2, rest=600)
        await tournament.start()
        await beat(*players)
        arena, _ = await new_tournament(people, 2, format="arena", duration=600)
        await arena.start()

        async def nothing_has_noticed():
            assert (await people.http("GET", f"matches/{delayed}")).body["step"] == 0
            assert (await grey.match(delayed)).status == "playing"
            assert (await orange.match(waiting)).status == "seating"
            assert (await tournament.get()).round == 1
            _, summary, headers = await people.http("GET", f"tournaments/{arena.id}")
            assert summary["ends_at"] - summary["now"] > 300_000
            assert abs(summary["now"] / 1000 - time.time()) < 60
            assert abs(parsedate_to_datetime(headers["Date"]).timestamp() - time.time()) < 60

        await platform.jump_to(HOUR)
        await nothing_has_noticed()
        assert platform.status()["feed"]["troubles"] == ["its machine's clock is 3,600 s ahead of site time"]
        await until(lambda: "clock is 3,600 s ahead of site time" in platform.log.read_text())

        await until(lambda: all(map(platform.has_noted_the_jump, set(platform.stores.names()) - {"dealer"})))
        await platform.reboot()
        await nothing_has_noticed()
        await grey.act(delayed, 1, "ka1")
        await asyncio.gather(orange.resign(delayed), arena.cancel("Done."), tournament.cancel("Done."))


async def test_an_hour_back_stops_no_clock_and_a_crash_then_costs_nobody_a_game(platform):
    async with People(platform.url) as people:
        slow, (orange, grey) = await people.table(clock=MINUTE_EACH)
        tournament, players = await new_tournament(people, 2, rounds=2, rest=1)
        await tournament.start()
        quick, (loser, _) = await people.table(clock={"initial": 4, "increment": 0})
        await platform.jump_to(-HOUR)

        await beat(*players)
        await orange.act(slow, 0, "kc3")
        async with asyncio.timeout(30):
            assert [frame async for frame in loser.frames(quick)][-1].reason == "time"
            await reaches(tournament, lambda state: state.round == 2)

        async def spectators_see(step):
            return (await people.http("GET", f"matches/{slow}")).body.get("step") == step

        await until(lambda: spectators_see(1))

        # This one starts by the wrong clock, while the others run on.
        await platform.kill("engine-boop-0")
        await grey.act(slow, 1, "ka1")
        await until(lambda: spectators_see(2))

        # Now all that is stored lies in the future.
        await platform.reboot()
        await orange.act(slow, 2, "kf6")
        await until(lambda: spectators_see(3))

        # The clock is put right, and the engine crashes again.
        platform.set_clock(0)
        await platform.kill("engine-boop-0")
        await grey.act(slow, 3, "ka6")
        await orange.resign(slow)
        record = await orange.record(slow)
        assert verify(record).sound
        events = events_of(record)
        moves = [event["at"] for event in events if event["type"] == "acted"]
        assert moves == sorted(set(moves))
        assert events[-1]["at"] - events[0]["at"] < 600_000
        assert events[-1]["data"]["reason"] == "resignation"
