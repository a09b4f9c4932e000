"""Tells a process that is slow, because others have the cores, from one that does nothing."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple


class Activity(NamedTuple):
    runnable: bool = False
    """It is on a core, or waits for one."""
    cpu_seconds: float = 0


def activity_of(pid: int) -> Activity:
    """A process that is gone does nothing."""
    try:
        if sys.platform == "linux":
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            return Activity(fields[0] == "R", (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"))
        state, used = subprocess.check_output(["ps", "-o", "state=,time=", "-p", str(pid)], text=True).split()
        return Activity(state[0] == "R", sum(float(part) * 60**n for n, part in enumerate(reversed(used.split(":")))))
    except (OSError, ValueError, subprocess.CalledProcessError):
        return Activity()
