"""A second gateway beside the shared platform's, with its limits on, as it would stand behind a load balancer."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from contextlib import asynccontextmanager

import aiohttp
import pytest

from fairtable_cli.supervisor.locks_and_ports import free_inner_ports
from fairtable_runtime import change_feed
from tests.support.people import People
from tests.support.platform import until
from tests.support.roles import PASSWORD, member


class Line:
    """The second gateway's way to the accounts service, which a test may cut."""

    def __init__(self, address):
        self._address, self._ends, self.is_cut = address.split(":"), [], False

    async def carry(self, reader, writer):
        if self.is_cut:
            writer.close()
            return
        far_reader, far_writer = await asyncio.open_connection(*self._address)
        self._ends += [writer, far_writer]
        await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer), return_exceptions=True)

    async def _copy(self, reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    def cut(self):
        self.is_cut = True
        for end in self._ends:
            end.close()


@asynccontextmanager
async def second_gateway(platform, log, **settings):
    first, line = platform.processes(), Line(platform.processes()["accounts"]["address"])
    relay = await asyncio.start_server(line.carry, "127.0.0.1", 0)
    # Nothing answers for the bots and review: their ports are ours, and do not listen.
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket() as silent, log.open("w") as said:
        silent.bind(("127.0.0.1", 0))
        peers = {name: process["address"] for name, process in first.items() if name != "nats"}
        peers["accounts"] = f"127.0.0.1:{relay.sockets[0].getsockname()[1]}"
        peers["bots"] = peers["review"] = f"127.0.0.1:{silent.getsockname()[1]}"
        settings |= {
            "HTTP": f"fd:{listener.fileno()}",
            "LISTEN": f"127.0.0.1:{free_inner_ports(1)[0]}",
            "PEERS": ",".join(f"{name}={address}" for name, address in peers.items()),
            "NAME": "gateway",
            "DATA": str(platform.data),
            "NATS": f"nats://{first['nats']['address']}",
            "NO_LIMITS": "0",
            "METRICS": "",
        }
        environment = os.environ | platform.environment
        process = subprocess.Popen(
            [sys.executable, "-m", "fairtable_gateway"],
            env=environment | {f"FAIRTABLE_{name}": value for name, value in settings.items()},
            pass_fds=[listener.fileno()],
            stderr=said,
        )
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        listener.close()
        try:
            async with People(url) as people:
                people.process, people.line = process, line
                await until(lambda: answers(people, "/readyz", None, 200))
                yield people
        finally:
            process.kill()
            process.wait()
            relay.close()
            line.cut()
    assert "Traceback" not in log.read_text(), log.read_text()


async def answers(people, path, who, status):
    return (await people.http("GET", path, who)).status == status


async def closing_code(socket):
    async for _ in socket:
        pass
    return socket.close_code


async def test_what_one_gateway_revokes_the_other_refuses(platform, people, tmp_path):
    admin = await member(platform, people, "Admin", "admin")
    match = await admin.create_match("boop")
    async with second_gateway(platform, tmp_path / "log", PROXIES="127.0.0.1") as other:
        bystander = await other.socket(match, admin)
        for revoke, status in [
            (lambda player: player.sign_out(), 401),
            (lambda player: admin.admin.ban(player.id, "Abuse."), 403),
            (lambda player: admin.admin.reset_password(player.id), 401),
            (lambda player: player.close_account(PASSWORD), 401),
        ]:
            player = await member(platform, people)
            holder = other.onlooker(player.token)
            async with other.socket(match, holder) as held:
                await revoke(player)
                assert await closing_code(held) == 1008
            assert await answers(other, "me/matches", holder, status)

        # Out of touch, it lets the player play on; back in touch, it learns what it missed.
        player = await people.guest()
        async with other.socket(match, player) as held:
            other.line.cut()
            await admin.admin.ban(player.id, "Abuse.")
            assert await answers(other, "me/matches", player, 200)
            assert await answers(other, "/readyz", None, 200)
            other.line.is_cut = False
            assert await closing_code(held) == 1008
        assert await answers(other, "me/matches", player, 403)
        await bystander.send_json({"key": "still here"})
        while (await bystander.receive_json()).get("key") != "still here":
            pass

        def upload(address):
            return other.http("POST", "replays", data=b"?", headers={"X-Forwarded-For": address})

        replies = await asyncio.gather(*(upload(f"192.0.2.{number}, 203.0.113.7") for number in range(40)))
        assert 429 in {reply.status for reply in replies}
        assert (await upload("203.0.113.8")).status != 429
        body, https = {"name": "Orange", "cookie": True}, {"X-Forwarded-Proto": "https"}
        assert "Secure" in (await other.http("POST", "guests", None, body, headers=https)).headers["Set-Cookie"]
        assert "Secure" not in (await people.http("POST", "guests", None, body, headers=https)).headers["Set-Cookie"]


async def test_a_gateway_drains_before_it_stops(platform, people, tmp_path):
    match, (player, _) = await people.table()
    async with second_gateway(platform, tmp_path / "log", DRAIN_SECONDS="3") as other:
        assert (await other.http("GET", "/readyz?all=true")).body["detail"].startswith("not answering: bots, review")
        held, feed = (
            await other.socket(match, player),
            await other.session.get(f"{other.url}/api/v1/matches/{match}/feed"),
        )
        gone = asyncio.Event()

        async def slowly():
            yield b'{"name": '
            await gone.wait()
            yield b'"Orange"}'

        in_flight = asyncio.create_task(other.http("POST", "guests", data=slowly()))
        os.kill(other.process.pid, signal.SIGTERM)
        await until(lambda: answers(other, "/readyz", None, 503))
        move = {"step": 0, "action": "kc3", "key": "k"}
        assert (await other.http("POST", f"matches/{match}/actions", player, move)).status == 200
        assert await closing_code(held) == 1012
        gone.set()
        assert (await in_flight).status == 201
        with pytest.raises(aiohttp.ClientConnectionError):
            await other.session.get(f"{other.url}/healthz")
        with pytest.raises(aiohttp.ClientPayloadError):
            await feed.read()
        await until(lambda: other.process.poll() is not None)
        assert other.process.returncode == 0


async def test_a_gateway_that_asks_from_too_far_back_or_before_a_restart_is_told_to_doubt_everyone():
    news = change_feed.ChangeFeed()
    start = news.cursor
    news.add(["orange", "grey"])
    assert sorted(await news.since(start, 0)) == ["grey", "orange"]
    assert await change_feed.ChangeFeed().since(start, 0) is None
    news.add(map(str, range(change_feed.MAX_KEPT)))
    assert await news.since(start, 0) is None
