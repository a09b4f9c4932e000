"""A short run of `python -m tools.chaos`, and its parts that need no cluster."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tools.chaos import faults, isolation


@pytest.mark.timeout(1200)
def test_a_cluster_keeps_its_promises_and_a_sabotaged_engine_is_caught(tmp_path):
    if (obstacle := isolation.obstacle()) and os.environ.get("CI") != "true":
        pytest.skip(f"chaos cannot run here: {obstacle}")
    command = [sys.executable, "-m", "tools.chaos", "--seed", "133", "--faults", "5", "--logs", tmp_path]
    command += ["--scenarios", "former_owner", "rolling_restart", "sabotage"]
    run = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
    for said in ("former_owner:", "rolling_restart:", "5 faults:", "PASSED"):
        assert said in run.stdout
    assert "was caught: lost, lost on time, two histories" in run.stdout


def test_a_seed_gives_one_plan_with_every_kind_of_fault_for_every_kind_of_host():
    waves = faults.plan(1, 200)
    assert waves == faults.plan(1, 200) != faults.plan(2, 200)
    assert sum(map(len, waves)) == 200
    struck = {(fault.kind, fault.target.partition("-")[0]) for wave in waves for fault in wave}
    hosts = ("engine", "gateway", "nats", "postgres")
    assert struck >= {(kind, host) for kind in ("kill", "pause", "partition") for host in hosts}
