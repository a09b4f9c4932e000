"""Every line of a record and of a bundle, changed, dropped, repeated and swapped."""

import json

import pytest

from fairtable_record import UnreadableFile, verify
from tests.support.bundle_builder import ID, BundleBuilder, checked
from tests.support.record_builder import HOST, RecordBuilder

CUP = BundleBuilder(3, format="round_robin").finish().sign()
RACE = RecordBuilder("bugrace", 2, options={"max_rounds": 1}).play()


def changed(items, at):
    return [*items[:at], items[at] | {"at": items[at]["at"] + 1}, *items[at + 1 :]]


def dropped(items, at):
    return items[:at] + items[at + 1 :]


def repeated(items, at):
    return items[: at + 1] + items[at:]


def swapped(items, at):
    return [*items[:at], *items[at : at + 2][::-1], *items[at + 2 :]]


def parsed(content):
    return [json.loads(line) for line in content.splitlines()]


def joined(lines):
    return "\n".join(map(json.dumps, lines)).encode()


def places_near(lines, at):
    """A line that is out of place shows there, or in the seam next to it."""
    near = [line for line in lines[max(0, at - 1) : at + 2] if "seq" in line]
    return {(None if line["match"] == ID else line["match"], line["seq"] + step) for line in near for step in (0, 1)}


@pytest.mark.parametrize("tamper", [changed, dropped, repeated, swapped])
def test_any_line_of_a_record(tamper):
    lines = parsed(RACE.record())
    for at in range(len(lines) - (tamper is swapped)):
        fault = verify(joined(tamper(lines, at)), HOST.public).fault
        assert (RACE.match.id, fault.seq) in places_near(lines, at), (at, fault)


@pytest.mark.parametrize("tamper", [changed, dropped, repeated, swapped])
def test_any_line_of_a_bundle(tamper):
    lines = parsed(CUP.bundle())
    for at in range(1, len(lines) - (tamper is swapped)):
        flaw = checked(joined(tamper(lines, at))).flaw
        assert (flaw.match, flaw.seq) in places_near(lines, at), (at, flaw)


def test_the_header():
    head, *rest = parsed(CUP.bundle())
    assert "header names" in checked(joined([head | {"tournament": "t1"}, *rest])).flaw.why
    assert "no signature covers" in checked(joined([head | {"winner": 3}, *rest])).flaw.why
    assert "no log event" in checked(joined([head, head, *rest])).flaw.why
    with pytest.raises(UnreadableFile, match="header"):
        checked(joined(rest))


def test_a_bundle_cut_short_anywhere():
    lines = parsed(CUP.bundle())
    assert all(checked(joined(lines[:length])).flaw for length in range(1, len(lines)))


@pytest.mark.parametrize("tamper", [changed, dropped, repeated, swapped])
def test_any_event_of_a_bundles_record_signed_again(tamper):
    match = CUP.matches["m-2-1"]
    drafts = match.drafts()
    for at in range(len(drafts) - (tamper is swapped)):
        flaw = checked(CUP.bundle((CUP.records() | {"m-2-1": match.forged(tamper(drafts, at))}).values())).flaw
        assert flaw.match == "m-2-1", (at, flaw)
        assert at <= flaw.seq <= len(drafts) + 1


@pytest.mark.parametrize("tamper", [dropped, repeated])
@pytest.mark.parametrize("type", ["entered", "started", "paired", "published", "result", "finished"])
def test_a_log_event_that_counts_signed_again(tamper, type):
    seq = CUP.seq_of(type)
    if (tamper, type) == (repeated, "paired"):
        assert checked(CUP.forged(tamper(CUP.drafts(), seq - 1))).recomputed == 4, "a round may be drafted again"
    else:
        flaw = checked(CUP.forged(tamper(CUP.drafts(), seq - 1))).flaw
        assert (flaw.match, flaw.seq) == (None, seq + (tamper is repeated))
