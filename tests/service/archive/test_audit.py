"""`fairtable audit` against the real platform, honest and not."""

import shutil

import orjson

from fairtable_record import HostKey
from fairtable_record.checkpoint import Checkpoint
from tests.support.cases import ruled
from tests.support.people import People
from tests.support.rated import rated_win
from tests.support.tournaments import beat, event, reaches


def says(outcome, status, *words):
    assert outcome[0] == status and all(word in outcome[1] for word in words), outcome


async def test_a_bundle_is_in_the_log_and_a_later_ruling_is_no_rival(platform, people, fairtable, tmp_path):
    desk, (first, second) = await event(people, 2, rounds=1)
    await desk.start()
    match = await beat(first, second)
    await reaches(desk, lambda tournament: tournament.status == "finished")
    await desk.sign_off()
    (bundle := tmp_path / "bundle.jsonl").write_bytes(await desk.bundle())
    says(await fairtable("audit", platform.url, "--record", bundle), 0, "first audit", f"tournament {desk.id} is leaf")

    await ruled(desk.director, second, match, "result", places=[1, 1])
    await reaches(desk, lambda tournament: tournament.status == "finished")
    says(await fairtable("audit", platform.url, "--record", bundle), 0, "only grown", "a later seal extends it")
    rows = [(row.id, row.places, row.reason) async for row in first.archive.search(tournament=desk.id)]
    assert rows == [(match, [1, 1], "ruling")]


async def test_what_proves_nothing_against_the_host_is_not_held_against_it(platform, people, fairtable, tmp_path):
    winner, loser = await people.guests(2)
    record = await winner.record(await rated_win(platform, winner, loser, spectator_delay_ms=600_000))
    strangers = orjson.dumps(Checkpoint.signed(HostKey(bytes(32)), 10**6, "0" * 64, 1))
    for option, content, words in (
        ("--record", record, "not due in the log yet"),
        ("--record", record.replace(b"Seat 1", b"Seat 7"), "it was changed"),
        ("--record", record.splitlines()[0], "does not end with a seal"),
        ("--checkpoint", strangers, "not a key of this host"),
        ("--checkpoint", strangers.replace(b"1000000", b"7"), "does not hold"),
    ):
        (file := tmp_path / "file").write_bytes(content)
        says(await fairtable("audit", platform.url, option, file), 2, words)
    says(await fairtable("audit", f"{platform.url}/api/v1/elsewhere"), 2, "cannot audit")
    says(await fairtable("audit", platform.url, "--key", "7" * 64), 1, "key changed with no succession")


async def test_a_host_that_goes_back_and_plays_on_differently_is_caught(
    own_platform, fairtable, tmp_path, monkeypatch, request
):
    monkeypatch.setattr("fairtable_cli.auditing.auditor.GRACE_MS", 0)
    platform = own_platform("--no-limits")
    url, backup, record, theirs = platform.url, tmp_path / "backup", tmp_path / "match.jsonl", tmp_path / "theirs.json"
    async with People(url) as people:
        match, (orange, grey) = await people.table()
        old_key = await orange.host_key()
        says(await fairtable("audit", url, "--key", old_key), 0, "first audit")
        platform.stop()
        assert (await fairtable("rotate-key", "--data", platform.data))[0] == 0
        shutil.copytree(platform.data, backup)
        copied = platform.stores.url and request.getfixturevalue("postgres").new_database(like=platform.stores.url)

        platform.start()
        await grey.resign(match)
        record.write_bytes(await orange.record(match))
        says(await fairtable("audit", url, "--record", record), 0, "by a succession", "is leaf 0, and has no rival")
        theirs.write_bytes(orjson.dumps(true := await orange.archive.checkpoint()))
        platform.stop()
        shutil.rmtree(platform.data)
        backup.rename(platform.data)
        platform.environment["FAIRTABLE_STORE"] = copied

        platform.start()
        says(await fairtable("audit", url), 1, "history shrank")
        (notebook,) = (tmp_path / "home/fairtable/audits").iterdir()
        newcomer = url.replace("127.0.0.1", "localhost")
        says(await fairtable("audit", newcomer, "--record", record), 1, "not in its log")
        await orange.resign(match)
        says(await fairtable("audit", url), 1, "history forked")
        await rated_win(platform, orange, grey)
        says(await fairtable("audit", url, "--key", old_key), 1, "history forked")
        exhibits = [max(notebook.glob("evidence-*")) / name for name in ("earlier.json", "shown.json")]
        earlier, shown = (Checkpoint.checked(orjson.loads(file.read_bytes())) for file in exhibits)
        assert (earlier.root, shown.size) == (true.root, 2)

        # Someone who has seen only the second history notices nothing, until they are given a piece of the first.
        says(await fairtable("audit", newcomer), 0)
        says(await fairtable("audit", newcomer, "--checkpoint", theirs), 1, "history forked")
        says(await fairtable("audit", newcomer, "--record", record), 1, f"two histories of match {match}")
