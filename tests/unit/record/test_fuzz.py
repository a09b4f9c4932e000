"""Whatever it is given, the verifier answers with a verdict or `UnreadableFile`, and a verdict can be put in words."""

import json
import random
from collections import Counter

import pytest

from fairtable_cli.output import record_report
from fairtable_record import UnreadableFile, verify
from tests.support.record_builder import BANK, HOST, PER_MOVE, RecordBuilder

ODD = [None, True, -1, 0, 1, 3, 2**53 - 1, "", "x", "\x1b[2J", "ruling", "outage", [], [0], [1, 1], [[]], {}, {"a": []}]
OPTIONS = ["mode", "track", "deck", "max_rounds", "max_moves", "position"]


def samples():
    paused = (
        RecordBuilder(clock=BANK).play(2).outage(900).add("paused", by="a", why="b").add("resumed", by="a", why="b")
    )
    return [
        paused.flag().add("ruled", kind="result", places=[1, 1], by="a", why="b").add("restored", by="a", why="b"),
        RecordBuilder("bugrace", 3, clock=PER_MOVE).play(8).flag().resign(0).resign(1),
        RecordBuilder(seated=1, reserved=["p0", "p1"], seating=500)
        .outage(9)
        .add("ended", 500, places=[1, 2], reason="forfeit"),
    ]


def outcome(content):
    try:
        verdict = verify(content, HOST.public)
    except UnreadableFile:
        return "unreadable"
    if verdict.fault:
        assert verdict.fault.why.isprintable()
        assert not verdict.cannot_check or record_report.soundness(verdict, HOST.public)
        return "unsound"
    assert record_report.soundness(verdict, HOST.public)
    return "sound"


@pytest.mark.parametrize("seed", range(3))
def test_damaged_bytes(seed):
    dice, record, seen = random.Random(seed), samples()[seed].record(), Counter()
    for _ in range(400):
        start = dice.randrange(len(record))
        junk = dice.choice([b"", dice.randbytes(2), b"0", b'"', b"\n", b"1e999", b"\\ud800", record[start // 2 :][:30]])
        damaged = record[:start] + junk + record[start + dice.randrange(4) :]
        seen[found := outcome(damaged)] += 1
        if found == "sound":
            assert [json.loads(line) for line in damaged.splitlines() if line] == list(
                map(json.loads, record.splitlines())
            )
    assert seen["unreadable"] and seen["unsound"]


@pytest.mark.parametrize("seed", range(3))
def test_nonsense_with_a_true_chain_and_seal(seed):
    dice, builders, seen = random.Random(seed), samples(), Counter()
    everything = [draft for builder in builders for draft in builder.drafts()]
    for _ in range(700):
        drafts = builders[seed].drafts()
        place = dice.randrange(len(drafts))
        data = drafts[place]["data"]
        match dice.randrange(6):
            case 0:
                drafts.insert(place + 1, dice.choice(everything) | {"at": drafts[place]["at"]})
            case 1:
                del drafts[place]
            case 2:
                del data[dice.choice(list(data))]
            case 3:
                drafts[0]["data"]["options"] = {dice.choice(OPTIONS): dice.choice(ODD)}
            case _:
                data[dice.choice([*data, "sent", "next", "reserved"])] = dice.choice(ODD)
        seen[outcome(builders[seed].forged(drafts))] += 1
    assert seen["unsound"] > seen["sound"] > 0
