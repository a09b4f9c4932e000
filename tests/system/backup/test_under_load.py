"""A busy platform is backed up, goes on, dies, and is restored."""

import asyncio
import io
import json
import re
from contextlib import aclosing
from dataclasses import asdict
from itertools import dropwhile

import pytest

from fairtable_cli.backups.manifest import Backup
from fairtable_client import Problem
from fairtable_record import HostKey, verify
from fairtable_record.checkpoint import Checkpoint
from fairtable_tournament_log.bundle import verify_bundle
from tests.support.people import People, at_random, events_of, play_out
from tests.support.platform import until
from tests.support.tournaments import new_tournament, reaches, take_part

SHORT = {"boop": {"max_moves": 8}, "bugrace": {"max_rounds": 1}}


async def keep_playing(people, game, begun):
    players = await people.guests(2)
    while True:
        match = await players[0].create_match(
            game, options=SHORT[game], clock={"per_move": 20} if game == "bugrace" else None
        )
        for player in players:
            await player.sit(match)
        begun[match] = players
        await play_out(match, players, len(begun))


async def keep_queueing(people, begun):
    players = await people.guests(2)
    while True:
        match, _ = await asyncio.gather(*(player.find_match("boop") for player in players))
        begun[match] = players
        await players[0].resign(match)


def assert_nobody_has_heard_more_than_was_said(backup):
    rows = {name: list(read()) for name, read in Backup(backup).stores.items()}
    ends = {name: max((v[0] for table, v in its if table == "stored_events"), default=0) for name, its in rows.items()}
    marks = [(v[0].split()[0], v[1]) for its in rows.values() for table, v in its if table == "tracking"]
    assert len(heard := [reached <= ends[name] for name, reached in marks if name in ends]) > 5
    assert all(heard)


async def finish(match, players):
    """False if it began after the backup."""
    try:
        for player in players:
            await player.sit(match)
    except Problem as problem:
        assert problem.code == "no_such_match"
        return False
    await play_out(match, players)
    return True


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
async def test_a_backup_under_load_restores_to_an_honest_host(kind, request, tmp_path, host, operator, fairtable):
    def database():
        return request.getfixturevalue("postgres").new_database() if kind == "postgres" else ""

    def saved(name, content):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    async def checkpoint(name):
        return saved(name, json.dumps(asdict(await people.onlooker().archive.checkpoint())).encode())

    backup, begun, store = tmp_path / "backup", {}, database()
    first = await host(tmp_path / "first", store)
    async with People(first.url) as people:
        orange, beetle = [await people.guest(name, receipts=tmp_path / name) for name in ("Orange", "Beetle")]
        slow = await orange.create_match("boop", clock={"initial": 600, "increment": 0})
        for player in (orange, beetle):
            await player.sit(slow)
        await orange.act(slow, 0, "ka1")
        old, followed = await orange.host_key(), []

        async def follow():
            async with aclosing(beetle.frames(slow)) as frames:
                async for frame in frames:
                    followed.append(frame)

        tournament, entrants = await new_tournament(people, 4, rounds=3)
        backed_up = asyncio.Event()

        async def choose(frame):
            if frame.round > 1:
                await backed_up.wait()
            return at_random(frame.seq)(frame)

        await tournament.start()
        loads = [keep_playing(people, game, begun) for game in SHORT] + [keep_queueing(people, begun)]
        load = asyncio.gather(*loads, *(take_part(entrant, choose) for entrant in entrants))
        await reaches(tournament, lambda state: state.round == 2)
        await until(lambda: len(begun) > 5)
        before = await checkpoint("before.json")
        assert (await operator("backup", backup, "--data", first.data, store=store))[0] == 0
        backed_up.set()
        assert_nobody_has_heard_more_than_was_said(backup)

        following = asyncio.create_task(follow())
        for step, action in enumerate(["kf6", "ka6", "kf1", "kc3", "kd6", "ka4"], 1):
            await (orange, beetle)[step % 2].act(slow, step, action)
        await until(lambda: followed and followed[-1].step == 7)
        first_lost_move = next(frame for frame in followed if frame.step > 1)
        late, players = await people.table()
        await players[0].resign(late)
        lost_record = saved("late.jsonl", await orange.record(late))
        await reaches(tournament, lambda state: state.round == 3)
        assert (await fairtable("audit", first.url, "--record", lost_record))[0] == 0
        if store:
            for command in ("rotate-key", "rebuild"):
                elsewhere = {"FAIRTABLE_SIGNING_KEY_FILE": str(first.data / "keys" / "signing.key")}
                status, said = await operator(command, "--data", tmp_path / "elsewhere", store=store, **elsewhere)
                assert (status, "is running" in said) == (1, True), said
        load.cancel()
        await asyncio.gather(load, return_exceptions=True)
        first.kill_everything()

        status, said = await operator("restore", backup, "--data", tmp_path / "second", store=(store := database()))
        assert status == 0, said
        second = await host(tmp_path / "second", store, first.port)
        await asyncio.gather(second.kill("engine-boop-0"), second.kill("review"))
        new = await orange.host_key()
        assert new != old
        successions = await orange.archive.successions()

        await until(lambda: any(frame.cause == "restored" for frame in followed))
        await beetle.act(slow, 1, "kc4")
        await orange.resign(slow)
        await following
        events = events_of(record := await orange.record(slow))
        # A busy machine may add an outage anywhere, so no event has a known number.
        since_backup = list(dropwhile(lambda event: event["type"] != "rekeyed", events))
        assert [e["type"] for e in since_backup[:3]] == ["rekeyed", "restored", "clock_adjusted"]
        assert [e["type"] for e in events].count("restored") == 1
        _, restored, outage = since_backup[:3]
        assert outage["data"]["from"] <= first_lost_move.at
        assert restored["data"]["from"] < restored["data"]["to"] < outage["at"]
        followed_since = dropwhile(lambda frame: frame.cause != "rekeyed", followed)
        assert [frame.hash for frame in followed_since] == [e["hash"] for e in since_backup]
        kept = [word for player in (orange, beetle) for word in ("--receipt", player.wallet.file(slow))]
        status, said = await fairtable("verify", saved("slow.jsonl", record), "--key", old, *kept)
        assert (
            status,
            "declared a restore" in said,
            bool(re.search(r"6 receipts for events after that backup: seq \d+ \(kf6", said)),
        ) == (0, True, True), said

        survived = await asyncio.gather(*(finish(*table) for table in begun.items()))
        assert sum(survived) > 5
        for (match, players), there in zip(begun.items(), survived, strict=True):
            if there:
                receipts = [receipt for player in players for receipt in player.wallet.receipts(match)]
                verdict = verify(await players[0].record(match), new, receipts, successions)
                assert verdict.fault is None
                assert not any(step.last.data.get("by") == "clock" for step in verdict.history)
        await asyncio.gather(*(take_part(entrant) for entrant in entrants))
        bundle = await tournament.bundle()
        receipts = [a.receipt for entrant in entrants for a in entrant.wallet._answers]
        report = verify_bundle(io.BytesIO(bundle), old, receipts)
        assert (report.flaw, report.records, len(report.restores), bool(report.lost)) == (None, 6, 1, True)
        assert "declared a restore" in (await fairtable("verify", saved("bundle.jsonl", bundle)))[1]

        records = ["--record", lost_record, "--record", tmp_path / "slow.jsonl"]
        status, said = await fairtable("audit", second.url, "--checkpoint", before, *records)
        assert (status, said.count("RESTORED"), "agrees with the checkpoint given" in said) == (0, 2, True), said
        assert [leaf.text.split()[0] for leaf in await orange.archive.leaves()].count("restored") == 1
        await assert_false_checkpoints_are_caught(second.url, backup, before, successions[0], fairtable, saved)

        if not store:
            between = await checkpoint("between.json")
            second.kill_everything()
            assert (await operator("restore", backup, "--data", tmp_path / "third"))[0] == 0
            third = await host(tmp_path / "third")
            status, said = await fairtable("audit", third.url, "--key", new, "--checkpoint", between)
            assert (status, "RESTORED" in said) == (0, True), said


async def assert_false_checkpoints_are_caught(url, backup, honest, restoration, fairtable, saved):
    old = HostKey(bytes.fromhex(Backup(backup).keys["signing.key"].decode()))
    held, since = json.loads(honest.read_text())["size"], restoration.since
    for size, at, finding in ((held, since + 1, "forked"), (10_000, since - 60_000, "shrank")):
        false = json.dumps(asdict(Checkpoint.signed(old, size, "ab" * 32, at))).encode()
        status, said = await fairtable("audit", url, "--checkpoint", saved("false.json", false))
        assert (status, f"history {finding}" in said) == (1, True), said
