"""The wait for a platform that is starting. It lasts for as long as the missing services are at work."""

import http.client
import json
import select
import sys
from collections import defaultdict
from collections.abc import Mapping

from fairtable_cli.failure import Failure
from fairtable_cli.supervisor.activity import activity_of

IDLE_SECONDS = 60
MOST_CPU_SECONDS = 600
"""For one service's start. Beyond it the service is taken to be in a loop."""
SAY_EVERY_SECONDS = 10
NOT_FOR_PLAY = "messages"
SPARE_SECONDS, SPARE_IDLE_SECONDS = 10, 2
"""How long a site that can be played on waits for that service: in all, and while it does no work."""
_WORKING_SHARE = 0.2
"""Of a core. A service that only polls for something uses far less."""


class ReadinessProbe:
    """Keeps one question open to the gateway, which may take any time over it."""

    def __init__(self, host: str, port: int) -> None:
        self._connection = http.client.HTTPConnection(host, port, timeout=5)

    def not_answering(self) -> set[str] | None:
        """None if there is no news."""
        try:
            if not self._connection.sock:
                # A store that fails is no reason to give up a site that can show its matches.
                self._connection.request("GET", "/readyz?all=true&stores=false")
            if not select.select([self._connection.sock], [], [], 0)[0]:
                return None
            response = self._connection.getresponse()
            _, named, names = json.load(response).get("detail", "").partition("not answering: ")
        except (OSError, ValueError, http.client.HTTPException):
            self.close()
            return None
        self.close()
        return set() if response.status == 200 else set(names.split(", ")) if named else None

    def close(self) -> None:
        self._connection.close()


class StartupProgress:
    def __init__(self, now: float) -> None:
        self._began = self._looked = self._said = self._heard = now
        self._missing: set[str] | None = None
        self._idle, self._changed = 0.0, now
        self._cpu_by_pid: dict[int, float] = {}
        self._cpu_by_name: defaultdict[str, float] = defaultdict(float)

    @property
    def ready(self) -> bool:
        return self._missing == set()

    @property
    def ready_for_play(self) -> bool:
        """Only the messages service is missing, and it has had its time."""
        waited = self._idle >= SPARE_IDLE_SECONDS or self._looked - self._changed >= SPARE_SECONDS
        return self._missing == {NOT_FOR_PLAY} and waited

    def hear(self, not_answering: set[str], now: float) -> None:
        """One answer from each is enough: on a busy machine they may never all be in time at once."""
        missing = not_answering if self._missing is None else not_answering & self._missing
        if missing != self._missing:
            self._idle, self._changed = 0, now
        self._missing, self._heard = missing, now

    def restarted(self, name: str) -> None:
        """What it answered before counts no more, nor anything that a former gateway said."""
        self._missing = None if name == "gateway" or self._missing is None else self._missing | {name}

    def look(self, pids: Mapping[str, int], now: float) -> None:
        """Says now and then what is missing. Raises `Failure` if that is stuck."""
        if (passed := now - self._looked) < 1:
            return
        silent = self._missing is None or now - self._heard > SAY_EVERY_SECONDS
        waited_for = sorted((self._missing or set()) | ({"gateway"} if silent else set()))
        # One may be waiting for another, so they are stuck only if all are idle.
        working = [name for name in waited_for if name in pids and self._is_working(name, pids[name], passed)]
        # Not all of a long gap: we may have been paused with them.
        self._looked, self._idle = now, self._idle + (0 if working else min(passed, 2))
        names = ", ".join(waited_for)
        if self._idle >= IDLE_SECONDS:
            raise Failure(f"gave up waiting for {names}: no progress for {IDLE_SECONDS} s; any lines above say why")
        if looping := [name for name in working if self._cpu_by_name[name] > MOST_CPU_SECONDS]:
            raise Failure(f"gave up waiting for {', '.join(looping)}: not ready after {MOST_CPU_SECONDS} s on a core")
        if now - self._said >= SAY_EVERY_SECONDS:
            self._said, how = now, "still starting" if working else "no progress just now"
            print(f"Waiting for {names} ({how}, {now - self._began:.0f} s so far)…", file=sys.stderr, flush=True)

    def _is_working(self, name: str, pid: int, passed: float) -> bool:
        activity = activity_of(pid)
        used = max(0, activity.cpu_seconds - self._cpu_by_pid.get(pid, 0))
        self._cpu_by_pid[pid] = activity.cpu_seconds
        self._cpu_by_name[name] += used
        return activity.runnable or used > _WORKING_SHARE * passed
