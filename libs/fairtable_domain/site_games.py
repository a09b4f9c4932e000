"""A site's games are those that it has engines for. The engine of one that was taken away still serves its data."""

import logging
from collections.abc import Iterable
from types import TracebackType

from cachetools import TTLCache

from fairtable_domain.match_ids import game_of
from fairtable_record.errors import GameFailed
from fairtable_rules import games
from fairtable_runtime.rpc import ApiError

log = logging.getLogger(__name__)
_reported: TTLCache[str, None] = TTLCache(1000, ttl=60)


def games_with_data(engines: Iterable[str]) -> tuple[str, ...]:
    """Those that are installed, and then those that were taken away."""
    return tuple(dict.fromkeys([*games(), *sorted(map(game_of, engines))]))


class _GameErrors:
    """Turns a fault in a game's code into a refusal. Its cause may show a hand, so that goes only to the log."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if not isinstance(error, GameFailed):
            return
        if str(error) not in _reported:
            _reported[str(error)] = None
            log.error("%s; run `fairtable check-game`", error, exc_info=error.__cause__)
        detail = f"{error}; nothing was changed, and the site's log says why"
        raise ApiError("game_failed", detail) from None


game_errors = _GameErrors()
