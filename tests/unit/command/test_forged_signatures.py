"""What a host with the signing key can and cannot pass off as a player's own."""

import pytest

from fairtable_record import Proof, verify
from fairtable_record.fingerprints import fingerprint
from tests.support.bundle_builder import DIRECTOR, ID, BundleBuilder
from tests.support.forgeries import FAULTS, IMPOSTURES, INTRUDER, RIVAL, VICTIM, begun, honest
from tests.support.record_builder import BANK, HOST, KEYS, sealed
from tests.support.terminals import fairtable_in_process as fairtable


def parts(done):
    proved, rest = done.stdout.split("\nProved\n")[1].split("\nOnly the host's or a director's word\n")
    return proved, *rest.split("\nCould not be checked\n")


@pytest.mark.parametrize("name", FAULTS)
def test_a_false_signature_is_a_fault_to_anybody(name, saved):
    forgery = FAULTS[name]()
    for file in forgery.record, forgery.proof():
        done = fairtable("verify", saved(file))
        assert (done.returncode, done.stdout.split(":")[0]) == (1, f"NOT SOUND at seq {forgery.seq}")
        assert any(cause in done.stdout for cause in ("signature does not hold", "another history", "was changed"))


@pytest.mark.parametrize("name", IMPOSTURES)
def test_a_move_in_my_name_is_never_called_mine(name, saved):
    forgery = IMPOSTURES[name]()
    record = saved(forgery.record)
    proved, word, _ = parts(fairtable("verify", record))
    assert ("Orange" in proved, f"at seq {forgery.seq}" in word) == (False, True)
    for words in [record, "--receipt", saved(forgery.receipts)], [saved(forgery.proof())]:
        done = fairtable("verify", *words)
        warning = done.stdout.splitlines()[1]
        assert (done.returncode, warning.startswith("WARNING: No key of yours")) == (0, True)
        assert f"seq {forgery.seq}" in warning and "Orange" in warning
    done = fairtable("verify", record, "--signer", VICTIM.public)
    assert (done.returncode, done.stdout.split(":")[0]) == (1, f"NOT SOUND at seq {forgery.seq}")


def test_an_honest_match_is_proved_with_no_warning(saved):
    match = honest()
    done = fairtable("verify", saved(match.record()), "--receipt", saved(match.receipts(4)), "--signer", VICTIM.public)
    proved, word, unchecked = parts(done)
    assert (done.returncode, "WARNING" in done.stdout) == (0, False)
    assert f"Orange signed throughout, with the key {fingerprint(VICTIM.public)}" in proved
    assert "Every move in the name of Orange was signed by a key of yours (3 moves)" in proved
    assert "Orange" not in word
    assert "does not show that nobody cheated" in unchecked


def test_a_second_device_passes_once_its_key_is_given(saved):
    match = begun()
    match.keys[0] = INTRUDER
    checking = "verify", saved(match.play(2).resign(0).record()), "--signer", VICTIM.public
    assert fairtable(*checking).returncode == 1
    done = fairtable(*checking, "--signer", fingerprint(INTRUDER.public))
    assert (done.returncode, "Orange changed key at seq 10" in parts(done)[1]) == (0, True)


def test_a_key_that_is_not_in_the_file_proves_nothing(saved):
    match = honest()
    drafts = match.drafts()
    for draft in drafts:
        for name in "signer", "signature", "seen":
            draft["data"].pop(name, None)
    stripped = saved(match.forged(drafts))
    done = fairtable("verify", stripped, "--signer", VICTIM.public)
    assert (done.returncode, done.stdout, "--signer" in done.stderr) == (2, "", True)
    assert fairtable("verify", stripped, "--receipt", saved(match.receipts(2))).returncode == 1


def test_what_puts_a_signer_out_is_the_hosts_word(saved):
    ejected = begun().add("resigned", seat=0, by="director", why="disqualified")
    for match, words in (begun(clock=BANK).flag(), "ran out of time at seq 10"), (ejected, "was put out"):
        done = fairtable("verify", saved(match.record()), "--signer", VICTIM.public)
        assert (done.returncode, f"Orange {words}" in parts(done)[1]) == (0, True)


def test_only_a_receipt_shows_a_move_dropped_from_the_end(saved):
    match = begun(7, clock=BANK)
    receipt = saved(match.receipts(10))
    match.events, match.match = match.events[:9], verify(sealed(match.events[:9])).history[-1]
    checking = "verify", saved(match.flag().record()), "--signer", VICTIM.public
    done = fairtable(*checking)
    assert (done.returncode, "Only a receipt shows that" in parts(done)[2]) == (0, True)
    assert fairtable(*checking, "--receipt", receipt).returncode == 1


def cup_of(players, keys):
    """`keys` gives the key with which a player signs in a round."""
    cup = BundleBuilder(players).start()
    while cup.pair().tournament.status == "running":
        for id in list(cup.publish().tournament.playing):
            match = cup.open(id, absent=(0, 1))
            for seat, player in enumerate(match.match.terms.reserved):
                match.keys[seat] = keys(int(player[1:]), match.match.terms.round)
                match.add("seated", seat=seat, player=player, name=player, nonce=player, commitment=None)
            cup.result(match.play())
    return cup


@pytest.mark.parametrize(("key", "words"), [(None, "did not sign every move"), (INTRUDER, "changed key")])
def test_a_bundle_ties_a_players_games_together(key, words, saved):
    cup = cup_of(4, lambda player, round: key if (player, round) == (1, 2) else KEYS[player - 1])
    bundle = saved(cup.bundle())
    proved, word, _ = parts(fairtable("verify", bundle))
    assert "3 of the 4 who played signed throughout" in proved
    assert f"1 player {words}" in word and "Player 1 (match m-2-" in word
    assert fairtable("verify", bundle, "--signer", RIVAL.public).returncode == 0
    done = fairtable("verify", bundle, "--signer", VICTIM.public)
    assert (done.returncode, done.stdout.startswith("NOT SOUND at match m-2-")) == (1, True)
    assert fairtable("verify", bundle, "--signer", KEYS[7].public).returncode == 2
    done = fairtable("verify", saved(Proof(HOST.public, (VICTIM.public,)).before(cup.bundle())))
    assert (done.returncode, done.stdout.splitlines()[1].startswith("WARNING: No key of yours")) == (0, True)


def test_the_key_of_an_entry_exposes_games_that_it_never_signed(saved):
    cup = BundleBuilder(1)
    by = {"player": "p2", "name": "Orange"}
    cup.add("entered", by, entrant=2, guest=True, rating=None, **VICTIM.enter(ID, "p2"), **by)
    receipt = saved([HOST.receipt(cup.events[-1])])
    bundle = saved(cup.add("amended", DIRECTOR, changes={"rounds": 1}).finish().bundle())
    assert fairtable("verify", bundle, "--signer", VICTIM.public).returncode == 1
    assert "(2 moves in all)" in fairtable("verify", bundle, "--receipt", receipt).stdout.splitlines()[1]


def test_a_large_field_is_summed_up_in_a_few_lines(saved):
    done = fairtable("verify", saved(BundleBuilder(40, rounds=1).finish().bundle()))
    assert "40 players did not sign every move" in done.stdout and "and 35 more" in done.stdout
    assert "".join(parts(done)).count("\n") < 25
