"""Whether a store takes writes, and if not, why."""

import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from fairtable_runtime.observability import metrics
from fairtable_runtime.observability.logs import in_words

STALL_SECONDS, STUCK_SECONDS = 1, 5
"""A write that takes the first stops the clocks. One that takes the second has outlasted its caller."""
FRESH_SECONDS = 1

# Anybody may read the cause at /readyz, and a database's own words can name hosts and files.
_CAUSES = {
    "the disk is full": ("disk is full", "no space left", "quota exceeded"),
    "the store is read-only": ("readonly", "read-only"),
    "the disk refuses writes": ("i/o error", "input/output error"),
    "the database cannot be reached": ("connection",),
}

log = logging.getLogger(__name__)


def without_content(error: Exception) -> str:
    """For a log line. PostgreSQL quotes rows after its first line, and SQLite quotes text that it cannot decode."""
    return in_words(error).partition("\n")[0].partition(" with text ")[0]


class StoreHealth:
    def __init__(self) -> None:
        self._error, self._writing_since, self._written_at = "", math.inf, -math.inf

    @property
    def failing(self) -> bool:
        return bool(self._error) or time.monotonic() - self._writing_since > STALL_SECONDS

    @property
    def trouble(self) -> str:
        """Why nothing can be written. Empty if it can, however slowly."""
        if self._error:
            causes = (cause for cause, signs in _CAUSES.items() if any(sign in self._error.lower() for sign in signs))
            return next(causes, "the store refuses writes")
        return "the store has stopped answering" if time.monotonic() - self._writing_since > STUCK_SECONDS else ""

    @property
    def is_stale(self) -> bool:
        return time.monotonic() - self._written_at >= FRESH_SECONDS

    @contextmanager
    def writing(self) -> Iterator[None]:
        self._writing_since = time.monotonic()
        yield
        self._written_at = time.monotonic()
        metrics.COMMITS.observe(self._written_at - self._writing_since)
        self._writing_since = math.inf

    def failed(self, error: Exception) -> None:
        # Once, since the log may be on the disk that is full.
        if (words := without_content(error)) != self._error:
            log.error("a commit failed: %s", words)
        self._error = words

    def succeeded(self) -> None:
        if self._error:
            log.warning("the store takes writes again")
        self._error = ""
