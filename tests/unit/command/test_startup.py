import os
import signal
import subprocess
import sys
import threading

import pytest

from fairtable_cli.failure import Failure
from fairtable_cli.supervisor import startup
from fairtable_cli.supervisor.activity import Activity, activity_of
from fairtable_cli.supervisor.startup import IDLE_SECONDS, MOST_CPU_SECONDS, StartupProgress
from fairtable_cli.supervisor.stop_request import request_stop

PIDS = {"gateway": 1, "accounts": 2, "feed": 3}


def starved(second):
    return Activity(True, second / 100)


def polling(second):
    return Activity(False, second / 100)


def looping(second):
    return Activity(True, second)


@pytest.fixture
def wait(monkeypatch):
    def wait(seconds, **missing):
        progress, by_pid = StartupProgress(0), {PIDS[name]: activity for name, activity in missing.items()}
        monkeypatch.setattr(startup, "activity_of", lambda pid: by_pid[pid](second))
        for second in range(1, seconds + 1):
            if "gateway" not in missing:
                progress.hear(set(missing), second)
            progress.look(PIDS, second)

    return wait


def test_it_waits_for_a_service_that_waits_for_a_core_and_says_so(wait, capsys):
    wait(3600, accounts=starved, feed=polling)
    said = capsys.readouterr().err.splitlines()
    assert (len(said), said[0]) == (360, "Waiting for accounts, feed (still starting, 10 s so far)…")


@pytest.mark.parametrize("name", ["gateway", "feed"])
def test_it_gives_up_on_a_service_that_does_nothing(wait, name):
    wait(IDLE_SECONDS - 1, **{name: polling})
    with pytest.raises(Failure, match=f"gave up waiting for {name}: no progress for 60 s"):
        wait(IDLE_SECONDS, **{name: polling})


def test_it_gives_up_on_a_service_that_is_in_a_loop(wait):
    wait(MOST_CPU_SECONDS, feed=looping)
    with pytest.raises(Failure, match="gave up waiting for feed: not ready after 600 s on a core"):
        wait(MOST_CPU_SECONDS + 1, feed=looping)


def test_one_answer_from_each_service_is_enough_unless_it_has_started_again():
    progress = StartupProgress(0)
    progress.hear({"feed"}, 1)
    progress.restarted("accounts")
    progress.hear({"accounts"}, 2)
    assert not progress.ready
    progress.hear({"feed"}, 3)
    assert progress.ready


@pytest.mark.parametrize(("activity", "seconds"), [(polling, 3), (starved, 11)])
def test_a_site_starts_without_the_messages_service_but_without_no_other(monkeypatch, activity, seconds):
    def ready_at(*missing):
        progress = StartupProgress(0)
        for second in range(1, 30):
            monkeypatch.setattr(startup, "activity_of", lambda _, second=second: activity(second))
            progress.hear(set(missing), second)
            progress.look(PIDS | {"messages": 4}, second)
            if progress.ready_for_play:
                return second
        return None

    assert ready_at("messages") <= seconds
    assert ready_at("messages", "feed") is None


def test_a_running_process_is_told_from_a_paused_one_and_one_that_is_gone():
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as child:
        try:
            child.send_signal(signal.SIGSTOP)
            os.waitpid(child.pid, os.WUNTRACED)
            assert not activity_of(child.pid).runnable
        finally:
            child.kill()
    assert activity_of(child.pid) == Activity()
    ours = activity_of(os.getpid())
    assert ours.runnable and ours.cpu_seconds == pytest.approx(sum(os.times()[:2]), abs=0.5)


def test_a_signal_that_arrives_inside_a_wait_still_stops_the_site():
    stop = threading.Event()
    # `Event.wait` holds this lock for a moment, and a handler runs wherever the main thread happens to be.
    with stop._cond:
        request_stop(stop)
    assert stop.wait(30)
