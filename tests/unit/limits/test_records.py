"""The stated limits on match records and tournament records. One that is too large to reach is lowered to the file."""

import gzip
import io
from dataclasses import asdict
from itertools import count, pairwise

import orjson
import pytest

from fairtable_bots import analysis
from fairtable_feed import replays
from fairtable_record import HostKey, keys
from fairtable_record.errors import UnreadableFile, Unsound
from fairtable_record.keys import Succession
from fairtable_record.proof import split_proof
from fairtable_record.reading import json_lines
from fairtable_runtime.rpc import ApiError
from fairtable_tournament_log.bundle import verifier, verify_bundle
from tests.support.bundle_builder import BundleBuilder, checked
from tests.support.limits import capped, stated, stated_in_prose
from tests.support.record_builder import HOST, START, RecordBuilder, line_of

pytestmark = capped

BUNDLES = "reference/bundle.md"
FILE, LINE, DEPTH = stated_in_prose(
    "refuses a file over {}, a line over {} characters, nesting beyond {} levels", page="reference/record.md"
)
BUNDLE, LOG = stated("The file; its log", page=BUNDLES)
SUCCESSIONS, EVENTS = stated("Key successions; events", page=BUNDLES)
*_, REPLAY_FRAMES, ANALYSIS_FRAMES = stated("A match record file")
CUP = BundleBuilder().finish().sign()


def line_with(length):
    return ('{"a":"'.ljust(length - 2, "ж") + '"}\n').encode()


def nested(depth):
    return b'{"a":' * depth + b"1" + b"}" * depth + b"\n"


@pytest.mark.parametrize(
    ("make", "most", "words"),
    [(lambda size: b"{}\n".ljust(size), FILE, "larger"), (line_with, LINE, "longer"), (nested, DEPTH, "deeper")],
    ids=["file", "line", "nesting"],
)
def test_a_match_record_is_read_at_its_limit_and_refused_past_it(make, most, words):
    assert len(json_lines(make(most))) == 1
    with pytest.raises(UnreadableFile, match=words):
        json_lines(make(most + 1))


def test_the_lines_of_a_proof_file():
    most, _ = stated_in_prose("in any order, up to {} lines and {}", "reference/proof.md")
    header, kept, event = {"proof": 1}, {"receipt": {}}, {"prev": ""}
    head, first, _ = split_proof([header, *[kept] * most, event])
    assert (len(head), first) == (1 + most, event)
    with pytest.raises(UnreadableFile, match=f"more than {most} receipts"):
        split_proof([header, *[kept] * (most + 1), event])


def test_the_lines_of_a_tournament_record():
    longest, deepest = stated("A line; nesting", page=BUNDLES)
    for make, most, words in (line_with, longest, "longer"), (nested, deepest, "deeper"):
        assert verify_bundle(io.BytesIO(CUP.bundle() + make(most))).flaw is not None
        with pytest.raises(UnreadableFile, match=words):
            verify_bundle(io.BytesIO(CUP.bundle() + make(most + 1)))


def changes_of_key(number):
    chain = [*(HostKey(bytes([200 + each] * 32)) for each in range(number)), HOST]
    return [Succession.between(old, new, START) for old, new in pairwise(chain)]


HEADER, REST = CUP.bundle().split(b"\n", 1)
REKEYED = b"".join([HEADER, b"\n", *map(line_of, changes_of_key(3)), REST])


@pytest.mark.parametrize(
    ("constant", "documented", "reached", "words"),
    [
        ("LARGEST_BUNDLE", BUNDLE, len(REKEYED), "it is larger"),
        ("LARGEST_LOG", LOG, sum(len(event.line()) for event in CUP.events[1:]), "log is larger"),
        ("MOST_EVENTS_A_RECORD", EVENTS, max(len(match.events) for match in CUP.matches.values()), "events"),
        ("MAX_SUCCESSIONS", SUCCESSIONS, 3, "successions"),
    ],
)
def test_a_tournament_record_verifies_at_a_limit_and_is_refused_past_it(
    monkeypatch, constant, documented, reached, words
):
    assert getattr(verifier, constant) == documented
    monkeypatch.setattr(verifier, constant, reached)
    assert checked(REKEYED).flaw is None
    monkeypatch.setattr(verifier, constant, reached - 1)
    with pytest.raises(UnreadableFile, match=words):
        checked(REKEYED)


def test_the_changes_of_key_in_one_match_record(monkeypatch):
    assert keys.MAX_SUCCESSIONS == SUCCESSIONS
    monkeypatch.setattr(keys, "MAX_SUCCESSIONS", 2)
    match, (*allowed, last) = RecordBuilder(), changes_of_key(3)
    for succession in allowed:
        match.add("rekeyed", **asdict(succession))
    with pytest.raises(Unsound, match="at most 2 successions"):
        match.add("rekeyed", **asdict(last))


def test_the_time_for_a_tournaments_log(monkeypatch):
    (seconds,) = stated("Processor time", page=BUNDLES)

    def checked_after(spent):
        readings = count()
        monkeypatch.setattr(verifier.time, "process_time", lambda: spent if next(readings) else 0)
        return checked(CUP.bundle())

    assert checked_after(seconds).flaw is None
    with pytest.raises(UnreadableFile, match="patience"):
        checked_after(seconds + 0.001)


LONG_NAMES = RecordBuilder(names=["x" * 50_000, "Rival"]).play(3).resign().record()


def test_the_frames_of_a_replay(monkeypatch):
    assert replays.MAX_REPLAY_BYTES == REPLAY_FRAMES
    size = len(gzip.decompress(replays.gzipped_replay(LONG_NAMES, {})).removesuffix(b"]}"))
    monkeypatch.setattr(replays, "MAX_REPLAY_BYTES", size)
    assert replays.gzipped_replay(LONG_NAMES, {})
    monkeypatch.setattr(replays, "MAX_REPLAY_BYTES", size - 1)
    with pytest.raises(ApiError, match="its frames come to more than"):
        replays.gzipped_replay(LONG_NAMES, {})


def test_the_frames_of_an_analysis(monkeypatch):
    assert analysis.MAX_FRAME_BYTES == ANALYSIS_FRAMES
    frames = analysis._public_frames(LONG_NAMES)
    size = sum(len(orjson.dumps(frame)) for frame, _ in frames)
    monkeypatch.setattr(analysis, "MAX_FRAME_BYTES", size)
    assert analysis._public_frames(LONG_NAMES) == frames
    monkeypatch.setattr(analysis, "MAX_FRAME_BYTES", size - 1)
    with pytest.raises(ApiError, match="its frames come to more than"):
        analysis._public_frames(LONG_NAMES)
