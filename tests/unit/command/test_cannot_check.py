"""What this release does not know is neither passed nor called forged, and hides no fault."""

from dataclasses import asdict

import pytest

from fairtable_record import Succession, verify
from tests.support.bundle_builder import BundleBuilder, checked
from tests.support.forgeries import VICTIM, behind_an_unknown_event
from tests.support.record_builder import HEIR, HOST, STRANGER, boop, race
from tests.support.terminals import fairtable_in_process as fairtable

CUP = BundleBuilder(2, rounds=1).finish()


def outcome(*words):
    done = fairtable(*words)
    return done.returncode, done.stdout.split(":")[0]


def with_unknown_event(builder, seq):
    drafts = builder.drafts()
    drafts.insert(seq - 1, {"at": drafts[seq - 2]["at"], "type": "blessed", "data": {}})
    return drafts


@pytest.mark.parametrize("command", ["verify", "replay"])
@pytest.mark.parametrize("change", [{"rules": "chess/1"}, {"rules": "boop/9"}, {"format": 2}])
def test_an_unknown_game_or_version(command, change, saved):
    record = boop().forged_at(1, **change)
    assert outcome(command, saved(record)) == (2, "CANNOT CHECK at seq 1")
    assert outcome(command, saved(record.replace(b'"seq":5,', b'"seq":6,'))) == (1, "NOT SOUND at seq 5")


def test_an_unknown_event_still_tells_who_signed(saved):
    forgery = behind_an_unknown_event()
    done = fairtable("verify", saved(forgery.proof()), "--signer", VICTIM.public)
    assert (done.returncode, "SOUND" in done.stdout, "follow the rules" in done.stdout) == (2, False, False)
    assert "Orange signed throughout" in done.stdout and "event type 'blessed'" in done.stdout
    verdict = verify(forgery.record)
    assert (verdict.sound, verdict.cannot_check, verdict.fault.seq, len(verdict.history)) == (False, True, 10, 9)


def test_seal_key_receipts_and_signer_are_checked_behind_it(saved):
    match = boop()
    record, last = match.forged(with_unknown_event(match, 5)), len(match.events) + 1
    unsealed = b"".join(record.splitlines(True)[:-1])
    assert outcome("verify", saved(unsealed)) == (1, f"NOT SOUND at seq {last}")
    assert outcome("verify", saved(record), "--key", STRANGER.public) == (1, f"NOT SOUND at seq {last}")
    assert outcome("verify", saved(record), "--receipt", saved(match.receipts(8))) == (1, "NOT SOUND at seq 8")
    unsigned = behind_an_unknown_event(lambda data: [data.pop(name) for name in ("signer", "signature", "seen")])
    assert outcome("verify", saved(unsigned.record), "--signer", VICTIM.public) == (1, "NOT SOUND at seq 11")


def test_a_change_of_the_hosts_key_is_followed_behind_it():
    match = boop()
    rekeyed = {"at": match.match.last.at, "type": "rekeyed", "data": asdict(Succession.between(HOST, HEIR, 1))}
    drafts = [*with_unknown_event(match, 5), rekeyed]
    assert verify(match.forged(drafts, HEIR), HOST.public).cannot_check
    assert "passes to" in verify(match.forged(drafts), HOST.public).fault.why


def test_a_deck_that_was_stacked_before_it_is_a_fault():
    match = race()
    drafts = with_unknown_event(match, 7)
    drafts[5]["data"]["cards"].reverse()
    assert "stacked" in verify(match.forged(drafts)).fault.why


def test_a_second_created_is_no_unknown_event():
    assert not verify(boop().forged_with("created")).cannot_check


def later_logs():
    other_game = CUP.drafts()
    other_game[0]["data"]["terms"]["rules"] = "chess/1"
    return [
        (CUP.forged(with_unknown_event(CUP, 4)), 4),
        (CUP.forged(other_game), 1),
        (CUP.forged_at(1, rules_version=3).replace(b'"bundle":1', b'"bundle":3'), 1),
    ]


@pytest.mark.parametrize(("bundle", "seq"), later_logs(), ids=["event", "game", "version"])
def test_an_unknown_log_hides_no_fault_of_its_own_or_of_a_record(bundle, seq, saved):
    assert outcome("verify", saved(bundle)) == (2, f"CANNOT CHECK at minute {seq}")
    assert checked(bundle).flaw
    assert outcome("verify", saved(bundle), "--key", STRANGER.public)[0] == 1
    assert outcome("verify", saved(bundle.replace(b'"type":"finished"', b'"type":"ended"')))[0] == 1
    assert outcome("verify", saved(bundle), "--receipt", saved([HOST.receipt(CUP.events[5])]))[0] == 1
    illegal = bundle.replace(CUP.records()["m-1-1"], CUP.matches["m-1-1"].forged_at(4, action="nonsense"))
    assert outcome("verify", saved(illegal)) == (1, "NOT SOUND at match m-1-1 seq 4")


def test_an_unknown_record_hides_no_fault_of_another(saved):
    cup = BundleBuilder(4, rounds=1).finish()
    first, second = cup.matches.values()
    later = first.forged_with("blessed")
    assert outcome("verify", saved(cup.bundle([later, second.record()]))) == (2, "CANNOT CHECK at match m-1-1 seq 9")
    assert outcome("verify", saved(cup.bundle([later, second.forged_at(4, action="nonsense")])))[0] == 1
    assert outcome("verify", saved(cup.bundle([later])))[0] == 1
