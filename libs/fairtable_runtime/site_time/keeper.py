"""When site time may move, to come back to the wall clocks."""

from collections.abc import Collection
from statistics import median_low
from typing import NamedTuple

from fairtable_proto.v1.time_pb2 import SyncTimeRequest
from fairtable_runtime.site_time.clock import SECOND, TOLERANCE, SiteClock

SETTLE = 600 * SECOND
"""A wall clock that has jumped is believed only after this long, since it may yet jump back."""
PATIENCE = 3600 * SECOND
"""After this long only a spectator delay holds up a step forward. To a deadline the step is an outage."""
REPORT_LASTS = 22 * SECOND
STEP_BACK = SECOND // 2
"""Taken once a second, so time runs at half speed, and never backwards."""


class _Heard(NamedTuple):
    report: SyncTimeRequest
    uptime: int


class TimeKeeper:
    def __init__(self, clock: SiteClock, needed: Collection[str]) -> None:
        """Site time does not move while one of the `needed` services is silent."""
        self._clock, self._needed = clock, set(needed)
        self._heard: dict[str, _Heard] = {}
        self._wanted, self._steady_since, self._returning = clock.offset, clock.uptime(), False

    def hear(self, report: SyncTimeRequest) -> None:
        self._clock.catch_up(report.written_at)
        self._heard[report.name] = _Heard(report, self._clock.uptime())

    def adjust(self) -> None:
        """Call it once a second, after hearing this process's own report."""
        clock, uptime = self._clock, self._clock.uptime()
        self._heard = {name: heard for name, heard in self._heard.items() if uptime - heard.uptime < REPORT_LASTS}
        # One machine's clock alone is outvoted.
        wanted = median_low(heard.report.wall_ns - heard.uptime for heard in self._heard.values())
        if abs(wanted - self._wanted) > TOLERANCE:
            self._steady_since = uptime
        self._wanted, behind = wanted, wanted - clock.offset
        self._returning = abs(behind) > (STEP_BACK if self._returning else TOLERANCE)
        if self._returning and self._may_move(uptime - self._steady_since, forward=behind > 0):
            clock.set(clock.offset + max(behind, -STEP_BACK))
        clock.ahead_ms = max(0, round((clock.offset - wanted) / SECOND)) * 1000 if self._returning else 0

    def _may_move(self, steady_for: int, forward: bool) -> bool:
        reports = [heard.report for heard in self._heard.values()]
        if steady_for < SETTLE or self._needed - set(self._heard) or any(each.withholding for each in reports):
            return False
        return (forward and steady_for >= PATIENCE) or not any(each.counting_down for each in reports)
