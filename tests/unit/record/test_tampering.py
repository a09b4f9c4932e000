"""Changes by someone without the host's key, and what a receipt adds against someone with it."""

import json

import pytest

from fairtable_record import UnreadableFile, read_receipts, verify
from tests.support.record_builder import HOST, STRANGER, RecordBuilder, boop, line_of

MATCH = boop()
LINES = MATCH.record().splitlines(keepends=True)
LAST = len(MATCH.events)


def changed(line, **fields):
    return json.dumps(json.loads(line) | fields).encode() + b"\n"


TAMPERED = {
    "changed": ([*LINES[:5], changed(LINES[5], at=MATCH.events[5].at + 1), *LINES[6:]], 6, "it was changed"),
    "field added": ([*LINES[:5], changed(LINES[5], note="x"), *LINES[6:]], 6, "it was changed"),
    "dropped": ([*LINES[:5], *LINES[6:]], 6, "missing"),
    "first dropped": (LINES[1:], 1, "must begin"),
    "last dropped": ([*LINES[:-2], LINES[-1]], LAST - 1, "another last event"),
    "repeated": ([*LINES[:6], *LINES[5:]], 7, "repeated"),
    "swapped": ([*LINES[:5], LINES[6], LINES[5], *LINES[7:]], 6, "moved"),
    "from another chain": ([*LINES[:5], boop().events[5].line() + b"\n", *LINES[6:]], 6, "chain is broken"),
    "no seal": (LINES[:-1], LAST, "no seal"),
    "two seals": ([*LINES, LINES[-1]], LAST + 1, "only the last line"),
    "seal redated": ([*LINES[:-1], changed(LINES[-1], at=2**50)], LAST, "signature does not hold"),
    "seal added to": ([*LINES[:-1], changed(LINES[-1], places=[1, 2])], LAST, "does not cover"),
    "receipt as seal": ([*LINES[:-1], line_of(*MATCH.receipts(LAST))], LAST, "`at`"),
    "dated receipt as seal": (
        [*LINES[:-1], changed(line_of(*MATCH.receipts(LAST)), at=MATCH.events[-1].at)],
        LAST,
        "signature does not hold",
    ),
}


@pytest.mark.parametrize("how", TAMPERED)
def test_tampering_is_named_at_its_line(how):
    lines, seq, words = TAMPERED[how]
    fault = verify(b"".join(lines)).fault
    assert (fault.seq, words in fault.why) == (seq, True), fault


def test_only_the_key_tells_a_strangers_seal_from_the_hosts():
    resealed = MATCH.forged(MATCH.drafts(), STRANGER)
    assert verify(resealed).sound
    assert "not with the key given" in verify(resealed, HOST.public).fault.why


def test_a_wholly_rewritten_match_is_caught_by_a_receipt():
    rewritten = RecordBuilder().play(10, seed=2).resign().record()
    assert verify(rewritten, HOST.public).sound
    fault = verify(rewritten, HOST.public, MATCH.receipts(8, 6)).fault
    assert (fault.seq, "another history" in fault.why) == (6, True)


def test_a_receipt_catches_a_match_that_was_cut_short():
    match = RecordBuilder().resign()
    earlier = match.record()
    match.add("ruled", kind="annul", places=None, by="arbiter", why="wrong pairing")
    fault = verify(earlier, HOST.public, match.receipts(6)).fault
    assert (fault.seq, "leaves it out" in fault.why) == (6, True)


def test_a_receipt_names_an_earlier_fault_than_the_rules_do():
    drafts = MATCH.drafts()
    drafts[1]["data"]["name"], drafts[9]["data"]["action"] = "Another", "nonsense"
    assert verify(MATCH.forged(drafts)).fault.seq == 10
    assert verify(MATCH.forged(drafts), None, MATCH.receipts(2, 12)).fault.seq == 2


def test_true_receipts_do_not_vouch_for_an_ending_that_a_stranger_sealed():
    drafts, at = MATCH.drafts()[:6], MATCH.events[5].at
    drafts.append({"at": at, "type": "resigned", "data": {"seat": 0}})
    drafts.append({"at": at, "type": "ended", "data": {"places": [2, 1], "reason": "resignation"}})
    assert "but a receipt with key" in verify(MATCH.forged(drafts, STRANGER), None, MATCH.receipts(4, 6)).fault.why


def test_a_home_made_receipt_cannot_frame_the_host():
    verdict = verify(MATCH.record(), HOST.public, boop().receipts(5, key=STRANGER))
    assert (verdict.sound, verdict.receipts) == (True, 0)


def test_receipts_are_counted_once_and_only_for_this_match():
    receipts = MATCH.receipts(4, 4, 6) + boop(id="boop-0-other").receipts(5)
    assert verify(MATCH.record(), HOST.public, receipts).receipts == 2


def test_receipts_are_read_bare_or_inside_an_answer():
    first, second = MATCH.receipts(4, 6)
    assert read_receipts(line_of(first) + b'{"receipt":%b}' % line_of(second).strip()) == [first, second]


def test_a_changed_receipt_is_no_receipt():
    with pytest.raises(UnreadableFile, match=r"receipt 1: .*signature"):
        read_receipts(changed(line_of(*MATCH.receipts(4)), seq=5))
