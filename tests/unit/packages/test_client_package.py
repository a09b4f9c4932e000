"""`fairtable-client` is in step with `fairtable`, is enough for its commands, and needs nothing of Unix."""

import subprocess
import sys

import pytest
from packaging.requirements import Requirement

from fairtable_cli import installation
from fairtable_cli.main import COMMANDS
from tests.support import client_package
from tests.support.client_package import AS_ON_WINDOWS, CLIENT, PLATFORM, ROOT
from tests.support.record_builder import race
from tests.support.terminals import fairtable_in_process

WITH_A_SITE = sorted(COMMANDS.keys() - set(installation.CLIENT_COMMANDS))


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    return client_package.install(tmp_path_factory.mktemp("client"))


def run(*words, cwd=None):
    return subprocess.run(list(map(str, words)), input="", capture_output=True, text=True, cwd=cwd, timeout=120)


def test_it_repeats_the_platforms_version_entry_points_and_bounds():
    client, platform = CLIENT["project"], PLATFORM["project"]
    for field in client.keys() - {"name", "description", "dependencies"}:
        assert client[field] == platform[field], field
    assert set(map(Requirement, client["dependencies"])) < set(map(Requirement, platform["dependencies"]))
    assert CLIENT["build-system"] == PLATFORM["build-system"]


def test_each_of_its_patterns_finds_something():
    patterns = CLIENT["tool"]["hatch"]["build"]["targets"]["wheel"]["hooks"]["custom"]
    assert [one for one in patterns["include"] + patterns["exclude"] if not any(ROOT.glob(one))] == []


def test_its_libraries_and_commands_import_with_nothing_else_installed(python):
    paths = [path.removesuffix(".py") for path in client_package.files().values() if path.endswith(".py")]
    modules = [path.removesuffix("/__init__").replace("/", ".") for path in paths if "fairtable_cli/" not in path]
    modules += [f"fairtable_cli.commands.{name.replace('-', '_')}" for name in installation.CLIENT_COMMANDS]
    done = run(*python, *AS_ON_WINDOWS, "--import", *modules)
    assert (done.returncode, done.stderr) == (0, "")
    assert "No module named 'fastapi'" in run(*python, "-c", "import fastapi").stderr


def test_it_checks_and_draws_records_as_on_windows(python, saved):
    assert "SOUND" in run(*python, *AS_ON_WINDOWS, "verify", ROOT / "tests/fixtures/format-1/bundle.jsonl").stdout
    record = saved(race().record())
    done = run(*python, *AS_ON_WINDOWS, "replay", record)
    assert (done.returncode, done.stderr, done.stdout) == (0, "", fairtable_in_process("replay", record).stdout)


def test_it_writes_and_checks_games_as_on_windows(python, tmp_path):
    for words in ("new-game", "my-game"), ("check-game", "boop", "--moves", 20):
        done = run(*python, *AS_ON_WINDOWS, *words, cwd=tmp_path)
        assert (done.returncode, done.stderr) == (0, ""), done


def test_with_it_alone_a_sites_command_says_what_to_install(python):
    done = run(*python, "-m", "fairtable_cli", "up", "--port", "0")
    assert (done.returncode, done.stderr.count("\n"), "`pip install git+URL`" in done.stderr) == (2, 1, True), done
    assert (
        run(*python, "-m", "fairtable_cli", "--version").stdout == f"fairtable-client {CLIENT['project']['version']}\n"
    )
    assert "not with fairtable-client" in " ".join(run(*python, "-m", "fairtable_cli").stdout.split()).replace(
        "- ", "-"
    )


def test_the_whole_platform_holds_a_duel_as_on_windows():
    done = run(sys.executable, *AS_ON_WINDOWS, "duel", "boop", "random", "random", "--games", 2)
    assert (done.returncode, done.stderr) == (0, ""), done


@pytest.mark.parametrize("command", [name for name in WITH_A_SITE if name != "duel"])
def test_on_windows_a_sites_command_says_that_it_cannot_run(command, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    done = fairtable_in_process(command)
    assert (done.returncode, f"`{command}` does not run on Windows" in done.stderr) == (2, True)


def test_without_numba_a_site_says_which_python_to_use(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    assert "Python 3.13 or earlier" in fairtable_in_process("up", "--help").stderr


@pytest.mark.parametrize(("version", "status"), [(PLATFORM["project"]["version"], 0), ("0.0.1", 2)])
def test_both_packages_work_together_only_at_one_version(version, status, tmp_path, monkeypatch):
    client_package.announce(tmp_path, "fairtable-client", version)
    monkeypatch.syspath_prepend(tmp_path)
    done = fairtable_in_process("up", "--help")
    assert (done.returncode, "pip uninstall fairtable fairtable-client" in done.stderr) == (status, bool(status))
