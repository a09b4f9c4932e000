"""One host's wall clock, which libfaketime reads from a file. The monotonic clock is left alone, as in a real jump."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.chaos.isolation import libfaketime

HOUR = 3600
NOTICE_SECONDS = 1.1
"""A process reads the file again once a second."""
_STARTUP = Path(__file__).parents[2] / "tests" / "support" / "faketime"


class WallClock:
    def __init__(self, file: Path) -> None:
        self._file = file
        self.environment = {
            "LD_PRELOAD": str(libfaketime()),
            "FAKETIME_TIMESTAMP_FILE": str(file),
            "FAKETIME_CACHE_DURATION": "0",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",
            "NO_FAKE_STAT": "1",
            "PYTHONPATH": os.pathsep.join(filter(None, [str(_STARTUP), os.getenv("PYTHONPATH")])),
        }
        self._set(0)

    @contextmanager
    def jumped(self, seconds: int) -> Iterator[None]:
        """Putting it right afterwards is a jump too."""
        self._set(seconds)
        try:
            yield
        finally:
            self._set(0)

    def offset(self) -> float:
        """As a new process on the host sees it."""
        return float(subprocess.check_output(["date", "+%s"], env=os.environ | self.environment)) - time.time()

    def _set(self, seconds: int) -> None:
        # No reader may find the file half written.
        (new := self._file.with_suffix(".new")).write_text(f"{seconds:+d}\n")
        new.chmod(0o644)
        new.replace(self._file)
