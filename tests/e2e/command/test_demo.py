import signal

import psutil
import pytest

from tests.support.platform import wait_until_gone
from tests.support.terminals import fairtable


def test_the_demo_plays_and_proves_both_games(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    done = fairtable("demo", "--save", tmp_path / "kept", TMPDIR=str(scratch), PYTHONIOENCODING="ascii")
    assert done.returncode == 0, done.stderr
    assert "wins with cats in a line" in done.stdout
    assert "The race is over: 1st" in done.stdout
    assert "Watch it in a browser: http://127.0.0.1:" in done.stdout
    assert "Final standings" in done.stdout
    assert "\nSOUND: tournament " in done.stdout
    assert "3 recomputed" in fairtable("verify", tmp_path / "kept" / "cup.jsonl").stdout
    assert done.stdout.count("\nSOUND: match ") == done.stdout.count(" receipts\n") == 2
    assert fairtable("replay", tmp_path / "kept" / "bugrace.jsonl").returncode == 0
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_an_interrupted_demo_leaves_nothing_behind(number, terminals, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    demo = terminals.typed("demo")
    await demo.expect("places a kitten")
    services = psutil.Process(demo.process.pid).children(recursive=True)
    demo.process.send_signal(number)
    assert await demo.exit_code() == 128 + number
    assert services
    wait_until_gone(services, seconds=0)
    assert not list(tmp_path.glob("fairtable-demo-*"))


def test_a_demo_that_fails_says_so(tmp_path):
    (tmp_path / "file").touch()
    done = fairtable("demo", "--save", tmp_path / "file")
    said = [line for line in done.stderr.splitlines() if not line.startswith("Waiting for ")]
    assert (done.returncode, len(said)) == (1, 1), done.stderr
