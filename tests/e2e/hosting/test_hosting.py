"""`fairtable up`, and the processes that it starts."""

import asyncio
import signal
import socket
import sqlite3
import subprocess
from contextlib import closing

import grpc
import nats
import psutil
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from fairtable_proto.v1 import dealer_pb2, dealer_pb2_grpc, facts_pb2
from fairtable_runtime.rpc.service_auth import KINDS, ServiceCredentials
from fairtable_runtime.settings import SiteSettings
from tests.support.platform import FAIRTABLE, wait_until_gone


def up(*flags):
    return subprocess.run([*FAIRTABLE, "up", *map(str, flags)], capture_output=True, text=True, timeout=60)


def test_a_busy_port_is_said_in_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = up("--data", tmp_path, "--port", port)
    assert (ran.returncode, ran.stderr) == (
        1,
        f"fairtable: port {port} is already in use; choose another with --port\n",
    )


def test_a_data_folder_in_use_is_said_in_one_line(platform):
    ran = up("--data", platform.data, "--port", 0)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (1, 1)
    assert f"already in use by another fairtable (process {platform.process.pid})" in ran.stderr


def test_a_store_from_a_newer_release_is_refused_and_left_alone(tmp_path):
    file = tmp_path / "stores" / "dealer.sqlite"
    file.parent.mkdir()
    with closing(sqlite3.connect(file)) as store:
        store.execute("PRAGMA user_version=99")
    ran = up("--data", tmp_path, "--port", 0)
    assert ran.returncode == 1
    assert "written by a newer fairtable" in ran.stderr
    with closing(sqlite3.connect(file)) as store:
        assert store.execute("SELECT name FROM sqlite_master").fetchall() == []


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_is_left_running(own_platform, stop):
    platform = own_platform()
    family = psutil.Process(platform.process.pid).children(recursive=True)
    processes = len(platform.processes())
    platform.process.send_signal(stop)
    assert platform.process.wait(20) == (-stop if stop == signal.SIGKILL else 0)
    assert len(family) == processes
    wait_until_gone(family)


@pytest.mark.skipif("sys.platform != 'linux'")
def test_services_share_the_supervisors_code_and_show_their_own_names(platform):
    dealer = psutil.Process(platform.processes()["dealer"]["pid"])
    assert " ".join(dealer.cmdline()).strip().endswith("-m fairtable_dealer dealer")
    assert sum(part.shared_dirty for part in dealer.memory_maps() if not part.path.startswith("/")) > 10e6


def test_everything_listens_on_loopback_only(platform):
    family = psutil.Process(platform.process.pid).children(recursive=True)
    listening = [c.laddr for process in family for c in process.net_connections() if c.status == psutil.CONN_LISTEN]
    assert len(listening) > len(platform.processes())
    assert {address.ip.removeprefix("::ffff:") for address in listening} == {"127.0.0.1"}


def test_keys_and_stores_are_readable_by_their_owner_alone(platform):
    files = [*platform.data.glob("keys/*"), *platform.data.glob("stores/*"), platform.data / "nats" / "nats.conf"]
    assert platform.data / "keys" / "signing.key" in files
    assert {file.stat().st_mode & 0o777 for file in files} == {0o600}


def test_every_service_has_health_and_reflection(platform):
    services = {name: process for name, process in platform.processes().items() if name != "nats"}
    for name, process in services.items():
        with grpc.insecure_channel(process["address"]) as channel:
            health = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), timeout=10)
            offered = ProtoReflectionDescriptorDatabase(channel).get_services()
        assert health.status == health.SERVING
        api = "Inbox" if name == "messages" else name.partition("-")[0].title()
        assert name == "gateway" or f"fairtable_proto.v1.{api}Service" in offered
    assert len({process["pid"] for process in services.values()}) == len(services)


async def test_only_an_engine_can_ask_the_dealer(platform, people):
    match, _ = await people.table("bugrace")
    engine = SiteSettings(data=platform.data).credentials_of("engine")
    strangers = [
        (),
        ServiceCredentials("engine", bytes(32)).metadata_for("dealer"),
        engine.metadata_for("facts"),
        (("fairtable-pass", "engine x"),),
    ]
    colleagues = [
        SiteSettings(data=platform.data).credentials_of(kind).metadata_for("dealer")
        for kind in KINDS
        if kind != "engine"
    ]
    with grpc.insecure_channel(platform.processes()["dealer"]["address"]) as channel:
        dealer = dealer_pb2_grpc.DealerServiceStub(channel)
        for shown in strangers + colleagues:
            with pytest.raises(grpc.RpcError) as no:
                dealer.Reveal(dealer_pb2.RevealRequest(match=match), timeout=10, metadata=shown)
            assert no.value.code().name == ("UNAUTHENTICATED" if shown in strangers else "PERMISSION_DENIED")
        assert dealer.Commit(dealer_pb2.CommitRequest(match=match), timeout=10, metadata=engine.metadata_for("dealer"))


async def test_a_service_cannot_publish_anothers_facts(platform):
    refusals, password = asyncio.Queue(), SiteSettings(data=platform.data).credentials_of("bots").bus_password
    address = platform.processes()["nats"]["address"]
    async with await nats.connect(address, user="bots", password=password, error_cb=refusals.put) as bus:
        await bus.publish("fairtable.facts.engine.engine-boop-0", b"")
        assert "permissions violation" in str(await refusals.get())


async def test_facts_travel_on_jetstream_with_nothing_hidden(platform, people):
    password = SiteSettings(data=platform.data).credentials_of("operator").bus_password
    async with await nats.connect(platform.processes()["nats"]["address"], user="operator", password=password) as bus:
        match, players = await people.table("bugrace")
        frame = await players[0].match(match)
        kept = await players[0].act(match, frame.step, frame.legal[0])
        heard, ours = (
            await bus.jetstream().subscribe("fairtable.facts.engine.engine-bugrace-0", ordered_consumer=True),
            [],
        )
        while len(ours) < kept.event.seq:
            batch = facts_pb2.FactBatch.FromString((await heard.next_msg(30)).data)
            ours += [fact for fact in batch.facts if fact.match_advanced.match == match]
        consumers = await bus.jetstream().consumers_info("FACTS")

    assert [fact.match_advanced.seq for fact in ours] == [1, 2, 3, 4, 5]
    assert not any(frame.legal[0].removeprefix("keep ").encode() in fact.SerializeToString() for fact in ours)
    followed = [c.config.filter_subject.rpartition(".")[2] for c in consumers if c.delivered.consumer_seq]
    # Ours and the feed's. The other services hear no ordinary move.
    assert followed.count("engine-bugrace-0") == 2
    assert "engine-bugrace-0-digest" in followed


def test_what_no_move_waits_for_gives_way(platform):
    usual = psutil.Process().nice()
    keen = {name for name, child in platform.processes().items() if psutil.Process(child["pid"]).nice() == usual}
    assert keen == {"gateway", "dealer", "engine-boop-0", "engine-bugrace-0"}
