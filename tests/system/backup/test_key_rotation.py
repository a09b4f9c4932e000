"""The signing key is changed under finished, running and later disputed matches."""

import json
import subprocess

from fairtable_proto.v1.common_pb2 import Player, Ruling
from fairtable_proto.v1.engine_pb2 import RuleRequest
from fairtable_proto.v1.engine_pb2_grpc import EngineServiceStub
from fairtable_proto.v1.facts_pb2 import ReadFactsRequest
from fairtable_proto.v1.facts_pb2_grpc import FactsServiceStub
from fairtable_record import read_successions, verify
from fairtable_runtime.settings import SiteSettings
from fairtable_runtime.signing_keys import key_file
from tests.support.people import People, events_of
from tests.support.platform import FAIRTABLE
from tests.support.rpc import call_service

ENGINE = "engine-boop-0"


def rotate(data):
    return subprocess.run([*FAIRTABLE, "rotate-key", "--data", str(data)], capture_output=True, text=True, check=False)


def test_a_folder_with_no_key_is_refused_and_not_made(tmp_path):
    done = rotate(tmp_path / "typo")
    assert (done.returncode, "no signing key" in done.stderr, list(tmp_path.iterdir())) == (1, True, [])


async def test_every_record_outlives_a_change_of_key(own_platform):
    platform = own_platform("--no-limits")
    async with People(platform.url) as people:
        running, players = await people.table(clock={"initial": 600, "increment": 0})
        await players[0].act(running, 0, "ka1")
        records = {}
        for _ in range(2):
            match, (loser, _) = await people.table()
            await loser.resign(match)
            records[match] = await loser.record(match)
        finished, _ = records
        old, secret = await loser.host_key(), key_file(SiteSettings(data=platform.data)).read_bytes().strip()
        assert "is running" in rotate(platform.data).stderr

        platform.stop()
        assert [rotate(platform.data).returncode for _ in range(2)] == [0, 0]
        assert secret not in platform.stored_bytes()
        platform.start()

        keys = (await people.http("GET", "keys")).body
        new, successions = keys["key"], read_successions(json.dumps(keys).encode())
        assert await loser.host_keys() == {old, successions[0].new, new}
        for match, record in records.items():
            assert await loser.record(match) == record
            assert [verify(record, key).sound for key in (old, new)] == [True, False]
            assert verify(record, new, (), successions).sound

        await players[1].act(running, 1, "kf6")
        await players[0].resign(running)
        receipts = [receipt for player in players for receipt in player.wallet.receipts(running)]
        assert {receipt.key for receipt in receipts} == {old, new}
        for key in (old, new):
            verdict = verify(await players[0].record(running), key, receipts)
            assert (verdict.fault, verdict.receipts) == (None, 5)

        ruling = Ruling(id="r1", kind="annul", by=Player(id="a", name="Arbiter"), why="wrong table")
        ruled = await call_service(
            platform, ENGINE, EngineServiceStub, "Rule", RuleRequest(match=finished, ruling=ruling), "review"
        )
        record = await loser.record(finished)
        assert [event["type"] for event in events_of(record)[ruled.seq - 3 :]] == ["rekeyed", "rekeyed", "ruled"]
        assert verify(record, old).seal.key == new
        told = await call_service(platform, ENGINE, FactsServiceStub, "ReadFacts", ReadFactsRequest(), "review")
        seals = {fact.seal for fact in told.batch.facts}
        assert {record.splitlines()[-1], records[finished].splitlines()[-1]} <= seals
