"""For loops that work out afresh on each pass what is due, so that one failure must not end them."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from fairtable_runtime.rpc.errors import ApiError, Retryable

log = logging.getLogger(__name__)
_reported: TTLCache[tuple[str, str], None] = TTLCache(1000, ttl=600)


@contextmanager
def attempt(what: str) -> Iterator[None]:
    """Leaves what fails for the next pass."""
    try:
        yield
    except ApiError as error:
        report_if_permanent(what, error)


def report_if_permanent(what: str, error: ApiError) -> None:
    """Waiting will not cure it, so the operator is told: every ten minutes, and not on every pass."""
    if not isinstance(error, Retryable) and (what, error.code) not in _reported:
        _reported[what, error.code] = None
        log.warning("cannot %s: %s (%s)", what, error, error.code)
