import pytest

from fairtable_record import Proof, Succession
from fairtable_record.fingerprints import fingerprint
from tests.support.bundle_builder import BundleBuilder
from tests.support.forgeries import VICTIM, honest
from tests.support.record_builder import HEIR, HOST, STRANGER, sealed
from tests.support.terminals import fairtable_in_process as fairtable

MATCH, CUP = honest(), BundleBuilder(2, rounds=1).finish()
KEPT = Proof(HOST.public, (VICTIM.public,), tuple(MATCH.receipts(2, 4)))
FILES = pytest.mark.parametrize("file", [MATCH.record(), CUP.bundle()], ids=["record", "bundle"])


def test_it_is_read_with_no_flags_however_it_was_saved(saved):
    proof = KEPT.before(MATCH.record())
    done = fairtable("verify", saved(proof))
    assert (done.returncode, "2 receipts" in done.stdout, "a key of yours (3 moves)" in done.stdout) == (0, True, True)
    assert fairtable("verify", saved(proof.decode().replace("\n", "\r\n\r\n").encode("utf-16"))).stdout == done.stdout
    replay = fairtable("replay", saved(proof))
    assert (replay.returncode, "Orange signed throughout" in replay.stdout) == (0, True)


def test_its_receipts_check_a_later_download(saved):
    proof = saved(KEPT.before(MATCH.record()))
    assert fairtable("verify", saved(MATCH.record()), "--receipt", proof).returncode == 0
    assert fairtable("verify", saved(honest().record()), "--receipt", proof).returncode == 1


def test_receipts_for_another_match_are_no_success(saved):
    assert fairtable("verify", saved(KEPT.before(CUP.bundle()))).returncode == 2


@FILES
def test_a_key_from_the_file_does_not_say_who_the_host_is(file, saved):
    proof = saved(Proof(HOST.public).before(file))
    unchecked = fairtable("verify", proof).stdout.split("Could not be checked")[1]
    assert f"The key {fingerprint(HOST.public)} comes from the file itself" in unchecked
    done = fairtable("verify", proof, "--key", fingerprint(HOST.public).upper())
    assert (done.returncode, "the file itself" in done.stdout, "the key given" in done.stdout) == (0, False, True)
    assert fairtable("verify", proof, "--key", fingerprint(STRANGER.public)).returncode == 1
    assert fairtable("verify", proof, "--key", HOST.public[:16]).returncode == 2


@FILES
def test_the_seal_must_be_by_the_key_first_seen_or_its_successor(file, saved):
    assert fairtable("verify", saved(Proof(HEIR.public).before(file))).returncode == 1
    linked = saved(Proof(HEIR.public, successions=(Succession.between(HEIR, HOST, 1),)).before(file))
    assert fairtable("verify", linked).returncode == 0
    assert "by succession" in fairtable("verify", linked, "--key", fingerprint(HEIR.public)).stdout


def test_a_site_that_was_set_up_afresh_is_a_warning(saved):
    done = fairtable("verify", saved(Proof(HEIR.public, (), KEPT.receipts).before(MATCH.record())))
    assert (done.returncode, "WARNING" in done.stdout, fingerprint(HEIR.public) in done.stdout) == (0, True, True)
    assert fairtable("verify", saved(KEPT.before(sealed(MATCH.events, STRANGER)))).returncode == 1


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (KEPT.before(b""), "cut short"),
        (KEPT.before(MATCH.record()).replace(b'"proof":1', b'"proof":2'), "newer fairtable"),
        (KEPT.before(MATCH.record()).replace(b'"seq":4', b'"seq":5', 1), "line 3 of the proof"),
        (KEPT.before(MATCH.record()).replace(VICTIM.public.encode(), b"mine", 1), "`player_keys`"),
    ],
    ids=["cut", "format", "receipt", "key"],
)
def test_a_damaged_one_is_refused_with_the_cause(file, words, saved):
    done = fairtable("verify", saved(file))
    assert (done.returncode, done.stdout, words in done.stderr) == (2, "", True)
