import pytest

from fairtable_client import Client, ClientError
from fairtable_record import PlayerKey


def test_a_key_is_made_when_it_is_first_needed_and_only_its_owner_can_read_it(tmp_path):
    client = Client(receipts=(folder := tmp_path / "receipts"))
    assert not folder.exists()
    assert client.signer == Client(key=str(folder / "player.key")).signer != Client().signer
    assert [(file.name, file.stat().st_mode & 0o777) for file in folder.iterdir()] == [("player.key", 0o600)]


def test_a_key_file_may_be_saved_again_by_an_editor(tmp_path):
    (file := tmp_path / "key").write_text(f"\ufeff{'AB' * 32} \r\n", "utf-8")
    assert Client(key=file).signer == PlayerKey(b"\xab" * 32).public


@pytest.mark.parametrize("content", [b"", b"ab" * 31, b"\xff\xfe", b"not a key"])
def test_a_damaged_key_file_is_named_and_left_alone(content, tmp_path):
    (file := tmp_path / "key").write_bytes(content)
    with pytest.raises(ClientError, match="key is not a player's key"):
        _ = Client(key=file).signer
    assert file.read_bytes() == content
