"""The Compose cluster's own commands, settings and secrets, with TLS inside."""

import asyncio
import json
import ssl
import tempfile
import urllib.request
from contextlib import suppress
from functools import partial
from pathlib import Path

import aiohttp
import grpc
import psycopg
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest
from grpc_health.v1.health_pb2_grpc import HealthStub

from fairtable_record import verify
from fairtable_runtime.rpc.tls import Tls
from fairtable_runtime.settings import SiteSettings
from fairtable_runtime.signing_keys import host_key
from tests.support.people import People, play_out
from tests.support.platform import until
from tests.system.deploy.compose import Stack

ENGINES = ("engine-boop-0-a", "engine-boop-0-b")


@pytest.fixture
def stack(monkeypatch):
    # Not pytest's folder, which PostgreSQL's user cannot enter.
    with tempfile.TemporaryDirectory(prefix="fairtable-compose-") as name:
        Path(name).chmod(0o755)
        stack = Stack(Path(name))
        trust = ssl.create_default_context(cafile=stack.secrets / "proxy/ca.crt")
        monkeypatch.setattr(aiohttp, "TCPConnector", partial(aiohttp.TCPConnector, ssl=trust))
        try:
            yield stack
        finally:
            stack.stop()
            for log in sorted(stack.folder.glob("*.log")):
                print(log.stem, *log.read_text().splitlines()[-8:], sep="\n    ")


def fetch(stack, name, port, path):
    with suppress(OSError), urllib.request.urlopen(f"http://{stack.address[name]}:{port}{path}", timeout=5) as reply:
        return reply.read()


async def answers(people):
    with suppress(aiohttp.ClientError):
        return (await people.http("GET", "/readyz?all=true")).status == 200


async def move(match, players):
    for player in players:
        if (frame := await player.match(match)).my_turn:
            return await player.act(match, frame.step, frame.legal[0])
    raise AssertionError("it is nobody's turn")


def connect(stack, kind, **options):
    checked = {"sslmode": "verify-full", "sslrootcert": stack.secrets / kind / "ca.crt"}
    return psycopg.connect((stack.secrets / kind / "store").read_text().strip(), autocommit=True, **checked | options)


def check_the_database(stack):
    cards = "SELECT count(*) FROM fairtable_dealer.stored_events"
    for kind in ("dealer", "operator"):
        with connect(stack, kind) as database:
            assert database.execute(cards).fetchone()[0] > 0
    for kind in ("gateway", "engine"):
        with connect(stack, kind) as database:
            for statement in (cards, "CREATE SCHEMA fairtable_dealer_1", "SET ROLE fairtable_dealer"):
                with pytest.raises(psycopg.errors.InsufficientPrivilege):
                    database.execute(statement)
    with pytest.raises(psycopg.OperationalError, match="no encryption"):
        connect(stack, "dealer", sslmode="disable")


def check_who_may_call_the_dealer(stack):
    def knock(credentials, expected="dealer"):
        named = [("grpc.ssl_target_name_override", expected), ("grpc.enable_http_proxy", 0)]
        with grpc.secure_channel(f"{stack.address['dealer']}:7000", credentials, named) as channel:
            try:
                return HealthStub(channel).Check.with_call(HealthCheckRequest(), timeout=20)[1].code()
            except grpc.RpcError as error:
                return error.code()

    engine = Tls(*(stack.secrets / "engine" / file for file in ("ca.crt", "tls.crt", "tls.key")))
    assert knock(engine.for_channel()) is grpc.StatusCode.OK
    assert knock(grpc.ssl_channel_credentials(engine.authority.read_bytes())) is grpc.StatusCode.UNAVAILABLE
    assert knock(engine.for_channel(), expected="accounts") is grpc.StatusCode.UNAVAILABLE


def facts_on_three_nodes(stack):
    nodes = [json.loads(fetch(stack, f"nats-{number}", 8222, "/jsz")) for number in (1, 2, 3)]
    return all(node["messages"] for node in nodes)


async def test_a_match_is_played_through_the_proxy_and_outlives_an_engine_and_a_gateway(stack):
    for name, service in stack.services.items():
        if "profiles" not in service:
            stack.start(name)
    async with People(f"https://{stack.address['proxy']}:8443") as people:
        await until(lambda: answers(people), 120)
        await until(lambda: all(fetch(stack, name, 8000, "/readyz") for name in ("gateway-1", "gateway-2")))
        for name in ("postgres", *ENGINES):
            await until(partial(stack.healthy, name))

        # The cookie is secure only if the proxy is believed, and the page's origin passes only if Host is kept.
        admitted = await people.http("POST", "guests", body={"name": "Orange", "cookie": True})
        assert "Secure" in admitted.headers["Set-Cookie"]
        page = {"Origin": people.url}

        match, players = await people.table(spectator_delay=0)
        async with people.session.ws_connect(f"{people.url}/api/v1/matches/{match}/ws", headers=page) as socket:
            assert (await socket.receive_json(timeout=30))["type"] == "frame"
        feed = people.feed(match)
        async with asyncio.timeout(60):
            await anext(feed)
            made = await move(match, players)
            while (await anext(feed))[0] < made.event.seq:
                pass
        await feed.aclose()

        (serving,) = (name for name in ENGINES if fetch(stack, name, 9100, "/readyz"))
        stack.kill(serving)
        await move(match, players)
        stack.kill("gateway-1")
        assert (await play_out(match, players)).complete

        receipts = [receipt for player in players for receipt in player.wallet.receipts(match)]
        verdict = verify(await players[0].record(match), host_key(SiteSettings(data=stack.secrets)).public, receipts)
        assert (verdict.fault, verdict.receipts) == (None, len(receipts))
        assert len(receipts) > 10

        # The messages service has its role, its certificate and its user on the bus, and may rewrite its own table.
        assert (await people.http("POST", f"matches/{match}/chat", players[0], {"text": "Good game"})).status == 201
        assert b"Good game" in await players[0].export()
        await players[0].close_account()

        await people.table("bugrace")
        await until(lambda: facts_on_three_nodes(stack))

    check_the_database(stack)
    check_who_may_call_the_dealer(stack)
    for name in stack.processes:
        assert "Traceback" not in stack.log(name) and "Violation" not in stack.log(name), name
    assert "erased rows" not in stack.log("messages")
