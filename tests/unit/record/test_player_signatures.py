"""What the referee makes of players' signatures, and who is said to have signed what."""

import pytest

from fairtable_record import Unsound, advance, signing_of, verify
from fairtable_record.referee import RUNS_KEPT
from fairtable_record.signing import holds
from tests.support.record_builder import KEYS, RecordBuilder, race


def test_the_signed_texts_are_those_of_the_reference():
    match = RecordBuilder(id="m", signed=True).add("acted", seat=0, step=0, action="kc3", sent="KC3", by="player")
    _, seated, second, acted, resigned, _ = match.resign(1).events
    for event, text in (
        (seated, "fairtable-sit-1 m p0 n0"),
        (acted, f"fairtable-act-1 m 0 0 {second.hash} KC3"),
        (resigned, f"fairtable-resign-1 m 1 {acted.hash}"),
    ):
        assert holds(text, event.data["signer"], event.data["signature"])
    assert verify(match.record()).sound
    assert verify(race(signed=True).record()).sound


@pytest.mark.parametrize(
    ("seq", "change", "why"),
    [
        (2, {"nonce": "another"}, "does not hold"),
        (2, {"signature": None}, "lacks `signature`"),
        (4, {"signer": KEYS[1].public}, "does not hold"),
        (4, {"signer": KEYS[0].public.upper()}, "lower-case hex"),
        (4, {"signer": 7}, "must be text"),
        (4, {"sent": "kf6"}, "does not hold"),
        (4, {"seen": None}, "lacks `seen`"),
        (4, {"seen": [], "signer": None, "signature": None}, "must be text"),
        (5, {"seat": 0}, "does not hold"),
    ],
)
def test_a_record_with_a_wrong_signature_is_unsound(seq, change, why):
    fault = verify(RecordBuilder(signed=True).play(1).resign(1).forged_at(seq, **change)).fault
    assert fault.seq == seq
    assert why in fault.why


def test_seen_may_be_any_earlier_event_but_not_one_of_another_branch():
    match = RecordBuilder(signed=True)
    before = match.match
    lost = match.play(1).match.last

    def resign(state, seen):
        data = {"seat": 0, "by": "player", "why": "resignation"} | KEYS[0].resign(state.id, 0, seen)
        return advance(state, state.last.next(0, "resigned", data))

    other = resign(before, before.created.hash)
    assert resign(match.match, lost.hash)
    assert lost.hash not in other.hashes
    with pytest.raises(Unsound, match="not the hash of an earlier event"):
        resign(before, lost.hash)


def test_each_players_keys_and_unsigned_moves_are_listed():
    match = RecordBuilder(signed=True).play(2)
    for key in (KEYS[2], KEYS[2], None, KEYS[2]):
        match.keys[0] = key
        match.play(2)
    match.add("reassigned", seat=0, player="heir", name="Heir", by="host", why="signed_in").play(1)
    match.add("resigned", seat=1, by="director", why="disqualified")
    first, heir, rival = signing_of(match.events)
    assert first.keys == [KEYS[0].public, KEYS[2].public]
    assert [(run.move, run.last_move) for run in first.key_changes] == [(2, 3)]
    assert [(run.move, run.seq) for run in first.unsigned] == [(4, 10)]
    assert (heir.player, heir.keys) == ("heir", [KEYS[2].public])
    assert [player.signed_throughout for player in (first, heir, rival)] == [False, True, True]


def test_a_key_that_changes_at_every_move_does_not_grow_the_match():
    match = RecordBuilder(signed=True)
    for move in range(RUNS_KEPT + 1):
        match.keys[0] = KEYS[2 + move % 2]
        match.play(2)
    assert [run.move for run in match.match.signers[0]] == list(range(2, RUNS_KEPT + 2))
