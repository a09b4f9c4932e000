import json
import re
import subprocess

import pytest
from cryptography import x509
from psycopg.conninfo import conninfo_to_dict

from fairtable_cli.main import main
from fairtable_runtime import signing_keys
from fairtable_runtime.settings import SiteSettings
from tools.surface import release


@pytest.fixture
def folder(tmp_path):
    assert main(["secrets", str(tmp_path / "secrets")]) == 0
    return tmp_path / "secrets"


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.glob("*/*")}


def test_a_second_run_replaces_nothing_and_makes_only_what_is_missing(folder):
    before = contents(folder)
    (folder / "feed/tls.crt").unlink()
    assert main(["secrets", str(folder)]) == 0
    assert [name for name, content in contents(folder).items() if content != before[name]] == ["feed/tls.crt"]


# The first test on a machine also installs the release.
@pytest.mark.timeout(600)
def test_a_folder_of_the_release_gains_the_messages_service_and_loses_nothing(tmp_path):
    subprocess.run([release.install() / "fairtable", "secrets", folder := tmp_path / "secrets"], check=True)
    before = contents(folder)
    assert main(["secrets", str(folder)]) == 0
    after = contents(folder)
    own = {f"messages/{name}" for name in ("pass", "callers.json", "store", "tls.key", "tls.crt", "ca.crt")}
    assert after.keys() - before.keys() == {*own, "keys/messages.pass"}
    changed = {name for name in before if before[name] != after[name]}
    lists = {name for name in before if name.endswith("callers.json")}
    assert changed == {*lists, "nats/users.conf", "postgres/init.sql"}
    assert json.loads(before["keys/callers.json"]).items() < json.loads(after["keys/callers.json"]).items()
    for name in ("nats/users.conf", "postgres/init.sql"):
        passwords = [set(re.findall(rb"[0-9a-f]{48,}", files[name])) for files in (before, after)]
        assert passwords[0] < passwords[1] and b"messages" in after[name]


def test_two_clusters_share_no_secret(folder, tmp_path):
    main(["secrets", str(tmp_path / "other")])
    assert not set(contents(folder).values()) & set(contents(tmp_path / "other").values())


def test_only_those_who_sign_get_the_signing_key_and_nobody_the_authoritys(folder):
    def holders(original):
        found = contents(folder)
        return {name.partition("/")[0] for name in found if found[original].strip() in found[name]}

    assert holders("keys/signing.key") == {"keys", "engine", "tournaments", "review"}
    assert holders("keys/dealer.pass") == {"keys", "dealer"}
    assert holders("authority/ca.key") == {"authority"}


def test_any_user_can_read_a_mounted_subfolder_but_none_can_reach_it_otherwise(folder):
    modes = [(folder / name).stat().st_mode & 0o777 for name in (".", "dealer", "dealer/pass", "authority/ca.key")]
    assert modes == [0o700, 0o755, 0o644, 0o600]


def test_the_default_names_are_those_that_the_nodes_dial(folder):
    certificate = x509.load_pem_x509_certificate((folder / "nats/tls.crt").read_bytes())
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    dialled = re.findall(r"@([\w-]+):6222", (folder / "nats/routes.conf").read_text())
    assert names.get_values_for_type(x509.DNSName) == ["nats", *dialled] == ["nats", "nats-1", "nats-2", "nats-3"]


def test_a_new_signing_key_is_handed_out_with_its_succession(folder):
    signing_keys.rotate(SiteSettings(data=folder), 1)
    main(["secrets", str(folder)])
    found = contents(folder)
    for name in ("signing.key", "successions.json"):
        assert found[f"engine/{name}"] == found[f"review/{name}"] == found[f"keys/{name}"]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("keys/signing.key", None, "signing.key is missing"),
        ("keys/dealer.pass", None, "dealer.pass is missing"),
        ("authority/ca.key", None, "ca.key is missing"),
        ("feed/tls.key", None, "has lost its key"),
        ("feed/tls.crt", "torn", "tls.crt is damaged"),
        ("feed/store", "postgresql://feed@postgres/", "store is damaged"),
        ("postgres/password", "", "is empty"),
    ],
)
def test_damage_is_named_and_not_papered_over(folder, capsys, name, content, said):
    (folder / name).unlink() if content is None else (folder / name).write_text(content)
    before = contents(folder)
    assert main(["secrets", str(folder)]) == 1
    assert said in capsys.readouterr().err
    assert contents(folder) == before


@pytest.mark.parametrize("option", ["--site", "--postgres", "--nats"])
def test_a_name_that_comes_too_late_is_refused_rather_than_ignored(folder, capsys, option):
    assert main(["secrets", str(folder), option, "hall.example"]) == 1
    assert "hall.example" in capsys.readouterr().err


def test_a_primary_and_its_standbys_share_a_url_and_a_certificate(tmp_path):
    for _ in range(2):
        assert main(["secrets", str(tmp_path), "--postgres", "db-a,db-b:5433"]) == 0
    url = conninfo_to_dict((tmp_path / "engine/store").read_text().strip())
    assert (url["host"], url["port"], url["target_session_attrs"]) == ("db-a,db-b", "5432,5433", "read-write")
    certificate = x509.load_pem_x509_certificate((tmp_path / "postgres/tls.crt").read_bytes())
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    assert names.get_values_for_type(x509.DNSName) == ["db-a", "db-b"]


def test_a_folder_of_other_things_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").touch()
    assert main(["secrets", str(tmp_path)]) == 1
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]


def test_a_service_given_anothers_key_says_so(folder, monkeypatch):
    for setting, name in {"CA": "feed/ca.crt", "CERT": "feed/tls.crt", "KEY": "bots/tls.key"}.items():
        monkeypatch.setenv(f"FAIRTABLE_TLS_{setting}_FILE", str(folder / name))
    with pytest.raises(SystemExit, match=r"its key in .*bots/tls\.key"):
        _ = SiteSettings.from_environment().tls
