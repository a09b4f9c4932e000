"""This process's site time: the time since its machine booted, plus an offset."""

import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

MS, SECOND = 1_000_000, 1_000_000_000
TOLERANCE = 2 * SECOND
"""Clocks that differ by less than this agree."""
MARK_EVERY_MS = 1000
"""A store notes the time with a write at most this often, so it may hold times that are this much later."""
FILE = "clock.json"

# These go on while the machine sleeps, unlike `time.monotonic`.
_UPTIME = time.CLOCK_BOOTTIME if sys.platform == "linux" else time.CLOCK_MONOTONIC
_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


class SiteClock:
    """It begins at the wall clock's time. Offsets and readings are in nanoseconds."""

    monotonic = staticmethod(time.monotonic)

    def __init__(
        self,
        uptime: Callable[[], int] = partial(time.clock_gettime_ns, _UPTIME),  # noqa: B008
        wall: Callable[[], int] = time.time_ns,
    ) -> None:
        self.uptime, self.wall = uptime, wall
        self.offset = wall() - uptime()
        self.ahead_ms = 0
        """Of most wall clocks of the site. Whatever was set for a time of day must wait this much longer."""
        self._latest = 0

    def time_ns(self) -> int:
        self._latest = latest = max(self._latest, self.uptime() + self.offset)
        return latest

    def set(self, offset: int) -> None:
        """Set back a little, it stands still meanwhile. Set back by more, it was only a guess until now."""
        if offset < self.offset - 30 * SECOND:
            self._latest = 0
        self.offset = offset

    def catch_up(self, written_at: int) -> None:
        """With the last write to a store, in milliseconds. Time has been there already."""
        if (behind := written_at * MS - self.uptime() - self.offset) > TOLERANCE:
            self.offset += behind + MARK_EVERY_MS * MS

    def wall_difference(self) -> int:
        """How far this machine's wall clock is ahead of site time."""
        return self.wall() - self.uptime() - self.offset

    def disagreement_ms(self) -> int:
        """The same, or 0 if it is too small to matter."""
        return difference // MS if abs(difference := self.wall_difference()) > TOLERANCE else 0

    def load(self, data: Path) -> bool:
        """Takes the offset that was saved since this machine booted. Whether there was one."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            saved = json.loads((data / FILE).read_bytes())
            if saved["boot"] == _BOOT_ID.read_text().strip():
                self.set(int(saved["offset_ns"]))
                return True
        return False

    def save(self, data: Path) -> None:
        """If it can: a container's data folder is read-only. It is not synced, since a reboot makes it useless."""
        temporary = data / f"{FILE}.{os.getpid()}"
        with suppress(OSError):
            try:
                temporary.write_text(json.dumps({"boot": _BOOT_ID.read_text().strip(), "offset_ns": self.offset}))
                temporary.replace(data / FILE)
            finally:
                temporary.unlink(missing_ok=True)


def describe(difference_ms: int) -> str:
    side = "ahead of" if difference_ms > 0 else "behind"
    return f"its machine's clock is {round(abs(difference_ms) / 1000):,} s {side} site time"


site_clock = SiteClock()
