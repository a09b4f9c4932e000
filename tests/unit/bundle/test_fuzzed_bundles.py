"""Whatever it is given, the verifier answers with a report or `UnreadableFile`, and a report can be put in words."""

import copy
import os
import random
from collections import Counter

import pytest

from fairtable_cli.output import bundle_report
from fairtable_record import UnreadableFile
from tests.support.bundle_builder import DIRECTOR, BundleBuilder, checked

ODD = [None, True, -1, 0, 1, 2, 3, 2**53 - 1, "", "x", "{0}\x1b[2J", "m-1-1", "p1", "replay", "dutch/9", "knockout"]
ODD += [[], [0], [1, 1], [2, 2], [None, 2], [[]], {}, {"a": []}, DIRECTOR, [{"seats": [], "places": []}]]
TRIES = int(os.environ.get("FAIRTABLE_FUZZ", "150"))
KINDS = [("boop", format) for format in ("swiss", "round_robin", "double_knockout", "arena")]
KINDS += [("bugrace", "swiss"), ("bugrace", "knockout")]


def sample(game, format):
    cup = BundleBuilder(5 if format == "swiss" else 3, game, format, duration=150_000)
    cup.add("edited", DIRECTOR, entrant=1, name="Orange", rating=1500).add("announced", DIRECTOR, text="Welcome")
    cup.add("appointed", DIRECTOR, player="a", name="Grey", role="arbiter").start().pair()
    first, second, *_ = cup.tournament.draft.pairing.boards[0].seats
    cup.add("swapped", DIRECTOR, first=first, second=second).publish().play().rule("m-1-1", "annul")
    cup.add("amended", DIRECTOR, changes={"rest": 9}).add("paused", DIRECTOR).add("resumed", DIRECTOR)
    return cup.add("disqualified", DIRECTOR, entrant=2, why="noise").finish().sign()


def outcome(content):
    try:
        report = checked(content)
    except UnreadableFile:
        return "unreadable"
    if report.cannot_check:
        assert next(iter(list(bundle_report.soundness(report, None)))).startswith("CANNOT CHECK at ")
        return "unsound"
    if report.flaw:
        assert bundle_report.unsound(report.flaw).startswith("NOT SOUND at ")
        return "unsound"
    assert next(iter(list(bundle_report.soundness(report, None)))).startswith("SOUND")
    return "sound"


def mutate(dice, value):
    """One field, at any depth."""
    name = dice.choice([*value, "entrant", "places"] if isinstance(value, dict) else range(len(value)))
    inner = value.get(name) if isinstance(value, dict) else value[name]
    if inner and isinstance(inner, dict | list) and dice.random() < 0.8:
        mutate(dice, inner)
    elif inner is not None and dice.random() < 0.15:
        del value[name]
    else:
        value[name] = copy.deepcopy(dice.choice(ODD))


@pytest.mark.parametrize(("game", "format"), KINDS)
def test_nonsense_with_a_true_chain_and_seal(game, format):
    dice, cup, seen = random.Random(game + format), sample(game, format), Counter()
    assert outcome(cup.bundle()) == "sound"
    records = cup.records().values()
    for _ in range(TRIES):
        drafts = cup.drafts()
        place = dice.randrange(len(drafts))
        match dice.randrange(8):
            case 0:
                drafts.insert(place + 1, dice.choice(drafts) | {"at": drafts[place]["at"]})
            case 1:
                del drafts[place]
            case 2:
                drafts[place]["type"] = dice.choice([*(draft["type"] for draft in drafts), "replay_opened"])
            case 3:
                # An unknown algorithm takes a pairing past the recomputation, to the checks behind it.
                pairing = dice.choice([draft["data"] for draft in drafts if draft["type"] == "paired"])
                pairing["algorithm"] = "other/1"
                mutate(dice, pairing)
            case _:
                mutate(dice, drafts[place]["data"])
        seen[outcome(cup.forged(drafts, records))] += 1
    assert seen["unsound"] > seen["sound"] > 0


def test_nonsense_in_a_record_that_is_signed_again():
    dice, cup, seen = random.Random(1), BundleBuilder(2, rounds=1).finish().rule("m-1-1", "annul"), Counter()
    for _ in range(TRIES):
        drafts = cup.matches["m-1-1"].drafts()
        mutate(dice, dice.choice(drafts)["data"])
        seen[outcome(cup.bundle([cup.matches["m-1-1"].forged(drafts)]))] += 1
    assert seen["unsound"] > seen["sound"]


def test_damaged_bytes():
    dice, bundle, seen = random.Random(1), BundleBuilder(2, rounds=1).finish().bundle(), Counter()
    for _ in range(2 * TRIES):
        start = dice.randrange(len(bundle))
        junk = dice.choice([b"", dice.randbytes(2), b"0", b'"', b"\n", b"1e999", b"\\ud800", bundle[start // 2 :][:30]])
        seen[outcome(bundle[:start] + junk + bundle[start + 1 + dice.randrange(3) :])] += 1
    assert min(seen["unreadable"], seen["unsound"]) > seen["sound"]
