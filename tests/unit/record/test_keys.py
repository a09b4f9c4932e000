import json
from dataclasses import asdict, replace

import pytest

from fairtable_record import HostKey, Succession, UnreadableFile, linked_keys, read_successions, verify
from fairtable_runtime import secret_files, signing_keys
from fairtable_runtime.settings import SiteSettings
from fairtable_runtime.signing_keys import key_file
from tests.support.record_builder import HOST, START, STRANGER, RecordBuilder, boop, sealed

HEIR, GRANDCHILD = HostKey(bytes([7] * 32)), HostKey(bytes([8] * 32))
FIRST, SECOND = Succession.between(HOST, HEIR, START), Succession.between(HEIR, GRANDCHILD, START + 1)
FORGED = [
    replace(Succession.between(STRANGER, HEIR, START), old=HOST.public),
    replace(Succession.between(HOST, STRANGER, START), new=HEIR.public),
    replace(FIRST, at=START + 1),
    replace(FIRST, new_signature=FIRST.old_signature),
    Succession.between(HOST, HOST, START),
]


def rekeyed():
    return RecordBuilder().play(2).add("rekeyed", **asdict(FIRST)).play(2).resign()


def test_linked_keys_reach_both_ways_and_no_further():
    others = Succession.between(STRANGER, HostKey(bytes([9] * 32)), START)
    family = {HOST.public, HEIR.public, GRANDCHILD.public}
    assert all(linked_keys(key, [SECOND, others, FIRST]) == family for key in family)


def test_an_old_record_verifies_by_a_new_key_only_given_the_successions():
    record = boop().record()
    assert "not with the key given" in verify(record, GRANDCHILD.public, (), [SECOND]).fault.why
    assert verify(record, GRANDCHILD.public, (), [FIRST, SECOND]).sound


@pytest.mark.parametrize("key", [None, HOST.public, HEIR.public])
def test_a_record_that_carries_the_succession_answers_to_receipts_from_both_keys(key):
    match = rekeyed()
    receipts = match.receipts(4) + match.receipts(7, key=HEIR)
    verdict = verify(sealed(match.events, HEIR), key, receipts)
    assert (verdict.fault, verdict.receipts) == (None, 2)
    assert verify(sealed(rekeyed().events, HEIR), key, receipts).fault.seq == 4


@pytest.mark.parametrize("key", [HOST, STRANGER])
def test_only_the_new_key_seals_a_record_that_has_passed_to_it(key):
    assert "passes to" in verify(sealed(rekeyed().events, key)).fault.why


@pytest.mark.parametrize("forged", FORGED)
def test_a_forged_succession_is_caught_in_a_record_and_in_a_list(forged):
    assert verify(rekeyed().forged_at(6, **asdict(forged))).fault.seq == 6
    with pytest.raises(UnreadableFile, match=r"forged|itself"):
        read_successions(json.dumps({"successions": [asdict(forged)]}).encode())


def test_the_list_of_keys_is_read_however_it_was_saved():
    text = json.dumps({"key": HEIR.public, "successions": [asdict(FIRST)]}, indent=2).replace("\n", "\r\n")
    assert read_successions(text.encode("utf-16")) == [FIRST]
    for content in (b"", b"[]", b"{}", b'{"successions":[1]}', b"[" * 100_000, b"\xff"):
        with pytest.raises(UnreadableFile):
            read_successions(content)


def test_rotation_overwrites_the_old_secret(tmp_path):
    signing_keys.draw_first_key(SiteSettings(data=tmp_path))
    old = signing_keys.host_key(SiteSettings(data=tmp_path)).public
    with key_file(SiteSettings(data=tmp_path)).open("rb") as former:
        succession = signing_keys.rotate(SiteSettings(data=tmp_path), START)
        assert set(former.read()) == {0}
    assert (succession.old, succession.new) == (old, signing_keys.host_key(SiteSettings(data=tmp_path)).public)
    assert {file.stat().st_mode & 0o777 for file in (tmp_path / "keys").iterdir()} == {0o600}


def test_a_rotation_cut_short_changes_nothing_and_can_be_done_again(tmp_path, monkeypatch):
    signing_keys.draw_first_key(SiteSettings(data=tmp_path))
    first = signing_keys.rotate(SiteSettings(data=tmp_path), START)

    def crash(*_):
        raise OSError

    with monkeypatch.context() as patch:
        patch.setattr(secret_files, "write_durably", crash)
        with pytest.raises(OSError):
            signing_keys.rotate(SiteSettings(data=tmp_path), START + 1)
    assert (
        signing_keys.host_key(SiteSettings(data=tmp_path)).public,
        signing_keys.successions(SiteSettings(data=tmp_path)),
    ) == (first.new, [first])
    second = signing_keys.rotate(SiteSettings(data=tmp_path), START + 2)
    assert (second.old, signing_keys.successions(SiteSettings(data=tmp_path))) == (first.new, [first, second])
