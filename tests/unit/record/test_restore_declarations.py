"""What a declared restore excuses, and what it does not."""

import json
from dataclasses import asdict, replace

import pytest

from fairtable_record import Event, HostKey, Succession, UnreadableFile, read_successions, verify
from fairtable_record.keys import Restoration
from fairtable_runtime.signing_keys import listed
from tests.support.record_builder import HEIR, HOST, RESTORE, START, RecordBuilder, restored, sealed

SECOND_HEIR = HostKey(b"2" * 32)


def lost(verdict):
    assert verdict.fault is None
    return [loss.receipt.seq for loss in verdict.lost]


def test_only_receipts_beyond_the_backup_are_lost():
    played = RecordBuilder().play(8)
    verdict = verify(sealed(restored(played, 5).events, HEIR), HOST.public, played.receipts(4, 5, 6, 11))
    assert (lost(verdict), verdict.receipts) == ([6, 11], 2)


def test_a_receipt_from_before_the_backup_is_still_held_against_the_host():
    played, rewritten = RecordBuilder().play(8), RecordBuilder().play(8)
    assert verify(sealed(restored(rewritten, 5).events, HEIR), None, played.receipts(5, 9)).fault.seq == 5


def test_what_the_new_key_signed_cannot_have_been_lost():
    played = RecordBuilder().play(8)
    assert verify(sealed(restored(played, 5).events, HEIR), None, played.receipts(7, key=HEIR)).fault.seq == 7


def test_a_plain_change_of_key_excuses_nothing():
    played = RecordBuilder().play(8)
    assert verify(sealed(restored(played, 5, RESTORE.bare).events, HEIR), None, played.receipts(7)).fault.seq == 7


def test_a_restore_after_the_end_excuses_nothing():
    ended = RecordBuilder().resign().add("rekeyed", **asdict(RESTORE))
    beyond = HOST.receipt(replace(ended.events[-1], seq=9))
    assert verify(sealed(ended.events, HEIR), None, [beyond]).fault.seq == 9


def test_a_second_restore_of_one_backup_owns_the_key_of_the_first():
    played, again = (
        RecordBuilder().play(8),
        Restoration.declared(HOST, SECOND_HEIR, START + 20_000, START + 1000, [RESTORE.bare]),
    )
    between = restored(played, 5).receipts(7, key=HEIR)
    assert lost(verify(sealed(restored(played, 5, again).events, SECOND_HEIR), HEIR.public, between)) == [7]


async def test_a_table_opened_afresh_needs_the_hosts_keys(fairtable, tmp_path):
    played = RecordBuilder().play(2)
    created = Event.first(played.match.id, RESTORE.at + 1, played.events[0].data)
    record = sealed([created, created.next(0, "ended", {"places": None, "reason": "abandoned"})], HEIR)
    words = ["verify", *files(tmp_path, record, played, 4)]
    assert "add --keys" in (await fairtable(*words))[1]
    (tmp_path / "keys").write_bytes(listed([RESTORE]))
    status, said = await fairtable(*words, "--keys", tmp_path / "keys")
    assert (status, "1 receipt for events after that backup" in said) == (0, True)


async def test_a_move_much_older_than_the_backup_was_not_lost_with_it(fairtable, tmp_path):
    played, excuse = RecordBuilder().play(8), Restoration.declared(HOST, HEIR, START + 999_000, START + 900_000, [])
    status, said = await fairtable(
        "verify", *files(tmp_path, sealed(restored(played, 5, excuse).events, HEIR), played, 7)
    )
    assert (status, "NOT SOUND at seq 7" in said, "899 s older than the backup" in said) == (1, True, True)


def test_nobody_else_can_turn_a_succession_into_a_restore():
    assert read_successions(listed([RESTORE, RESTORE.bare])) == [RESTORE, Succession.between(HOST, HEIR, RESTORE.at)]
    with pytest.raises(UnreadableFile, match="the restore is forged"):
        read_successions(listed([replace(RESTORE, since=0)]))


def files(folder, record, played, seq):
    answer = {"event": asdict(played.events[seq - 1]), "receipt": asdict(played.receipts(seq)[0])}
    (folder / "record").write_bytes(record)
    (folder / "receipts").write_text(json.dumps(answer))
    return folder / "record", "--receipt", folder / "receipts"
