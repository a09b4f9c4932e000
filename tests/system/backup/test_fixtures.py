"""What an earlier release wrote still opens, answers as it did, and can be played on. Never make a fixture again."""

import asyncio
import io
import json
import tarfile
from pathlib import Path

import pytest

from fairtable_record import verify
from fairtable_tournament_log.bundle import verify_bundle
from tests.support.people import People, events_of, play_out
from tests.support.tournaments import take_part

FIXTURES = sorted((Path(__file__).parents[2] / "fixtures").glob("format-*"))
AGEING = {"tag", "deviation", "provisional", "rank", "may_appeal"}
"""Fields that may change with the day on which they are asked for."""


def within(old, new):
    """`new`, without the fields that a later release has added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: old[name] if name in AGEING else within(old[name], new[name]) for name in old if name in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda folder: folder.name)
async def test_an_old_data_folder_opens_and_plays_on(fixture, kind, request, tmp_path, host, operator, fairtable):
    expected, data, store = json.loads((fixture / "expected.json").read_text()), tmp_path / "data", ""
    with tarfile.open(fixture / "data.tar.xz") as packed:
        packed.extractall(data, filter="data")
    if kind == "postgres":
        store = request.getfixturevalue("postgres").new_database()
        assert (await operator("move", "--data", data, store=store))[0] == 0
    platform, key = await host(data, store), expected["key"]
    async with People(platform.url) as people:
        orange, beetle, bot = (people.onlooker(token) for token in expected["tokens"].values())
        for path, answer in expected["answers"].items():
            assert within(answer, (await people.http("GET", path, orange)).body) == answer, path
        ratings = (await people.http("GET", f"players/{(await orange.me()).id}/ratings")).body
        assert within(expected["ratings"], ratings) == expected["ratings"]
        assert within(expected["case"], await beetle.cases.get(expected["case"]["id"])) == expected["case"]
        assert (await people.onlooker().sign_in("orange", expected["password"])).id == (await orange.me()).id
        assert (await bot.me()).name == "orange-bot"
        records, bundle = list(fixture.glob("records/*")), fixture / "bundle.jsonl"
        assert len(records) == 3
        for file in records:
            assert await beetle.record(file.stem) == file.read_bytes()
            assert verify(file.read_bytes(), key).sound
        assert await orange.tournaments[expected["signed"]].bundle() == bundle.read_bytes()
        assert (await fairtable("verify", bundle, "--key", key))[0] == 0

        for match, tokens in expected["unfinished"].items():
            assert within(view := expected["views"][match], (await orange.match(match)).view) == view
            await play_out(match, [people.onlooker(token) for token in tokens])
            assert verify(record := await orange.record(match), key).sound
            assert not [e for e in events_of(record) if e["type"] == "restored" or e["data"].get("by") == "clock"]
        field = [people.onlooker(token) for token in expected["running"]["tokens"]]
        for number, player in enumerate(field):
            player.tournament, player.number = player.tournaments[expected["running"]["id"]], number
        await asyncio.gather(*map(take_part, field))
        report = verify_bundle(io.BytesIO(played := await field[0].tournament.bundle()), key)
        assert (report.flaw, report.records, played.count(b'"type":"seated"')) == (None, 4, 8)

        (checkpoint := tmp_path / "checkpoint.json").write_text(json.dumps(expected["checkpoint"]))
        status, said = await fairtable("audit", platform.url, "--checkpoint", checkpoint, "--record", bundle)
        assert status == 0, said
