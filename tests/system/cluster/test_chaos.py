"""A short run of `python -m tools.chaos`, and its parts that need no cluster."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from fairtable_record import Event
from tools.chaos import checker, faults, isolation
from tools.chaos.observations import Observations, Wait


@pytest.mark.timeout(1200)
def test_a_cluster_keeps_its_promises_and_a_sabotaged_engine_is_caught(tmp_path):
    if (obstacle := isolation.obstacle()) and os.environ.get("CI") != "true":
        pytest.skip(f"chaos cannot run here: {obstacle}")
    command = [sys.executable, "-m", "tools.chaos", "--seed", "1805", "--faults", "5", "--logs", tmp_path]
    command += ["--scenarios", "former_owner", "rolling_restart", "sabotage"]
    run = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
    for said in (
        "former_owner:",
        "rolling_restart:",
        "5 faults: 1 jump",
        "noisy guest",
        "PASSED",
    ):
        assert said in run.stdout
    assert "was caught: lost, lost on time, two histories" in run.stdout


def test_a_seed_gives_one_plan_with_every_kind_of_fault_for_every_kind_of_host():
    waves = faults.plan(1, 200)
    assert waves == faults.plan(1, 200) != faults.plan(2, 200)
    assert sum(map(len, waves)) == 200
    struck = {(fault.kind, fault.target.partition("-")[0]) for wave in waves for fault in wave}
    hosts = ("engine", "gateway", "nats", "postgres")
    assert struck >= {(kind, host) for kind in ("kill", "pause", "partition") for host in hosts}
    jumps = [fault for wave in faults.plan(1, 500) for fault in wave if fault.kind == "jump"]
    # On every host and on one, back and forward, with a kill and without.
    assert len({(jump.far_side == "everyone", jump.offset, jump.then_kill) for jump in jumps}) == 8


def findings(observed, *events, reserved=()):
    record = [Event.first("m", 0, {"reserved": list(reserved)})]
    for type, data in events:
        record.append(record[-1].next(0, type, data))
    return [kind for kind, _ in checker.judge(record, observed)]


def test_only_the_seat_that_idles_on_purpose_may_lose_on_time():
    observed = Observations(idle_seats={"m": 1})
    assert findings(observed, ("timed_out", {"seat": 1, "by": "clock"})) == []
    assert findings(observed, ("timed_out", {"seat": 0, "by": "clock"})) == [checker.FLAGGED]


def test_only_the_noisy_guest_may_miss_a_table():
    observed, forfeit = Observations(troublemakers={"noisy"}), ("ended", {"reason": "forfeit"})
    assert findings(observed, ("seated", {"player": "ann"}), forfeit, reserved=["ann", "noisy"]) == []
    assert findings(observed, ("seated", {"player": "ann"}), forfeit, reserved=["ann", "bob"]) == [checker.FLAGGED]
    assert findings(observed, ("ended", {"reason": "abandoned"}), reserved=["ann", "noisy"]) == [checker.FLAGGED]


def test_an_early_frame_an_unserved_newcomer_and_an_accepted_head_are_findings():
    observed = Observations(
        waits=[Wait("on time", 5, 5), Wait("soon", 4.8, 5)], unserved=["a case"], let_through={"a head"}
    )
    assert {kind: what.split(" came")[0] for kind, what in checker.judge_clients(observed)} == {
        checker.EARLY: "soon",
        checker.UNSERVED: "a case",
        checker.LET_THROUGH: "a head",
    }
