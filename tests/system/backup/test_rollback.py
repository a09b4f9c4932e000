"""`fairtable audit` against a host that goes back to a copy of its data."""

import shutil

import orjson

from fairtable_record.checkpoint import Checkpoint
from tests.support.people import People
from tests.support.rated import rated_win
from tests.support.terminals import says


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
