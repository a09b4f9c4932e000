"""Large views as JSON, encoded once for each change however many read them."""

from collections.abc import Callable, Hashable

from cachetools import TTLCache

from fairtable_runtime.asyncutil import monotonic
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.live_tournament import LiveTournament

MOST_BYTES, SECONDS = 32 * 1024 * 1024, 30
_BYTES_FOR_A_KEY = 500


class ViewCache:
    def __init__(self) -> None:
        self._views: TTLCache[Hashable, bytes] = TTLCache(MOST_BYTES, SECONDS, monotonic, _size)

    def get(self, loaded: LiveTournament, seen: Tournament, key: Hashable, encode: Callable[[], bytes]) -> bytes:
        """`key` holds all that the view depends on, besides the log as far as `seen` and the present names."""
        whole_key = seen.last.hash, loaded.names_tag(seen), key
        if (view := self._views.get(whole_key)) is None:
            view = encode()
            if _size(view) <= MOST_BYTES:
                self._views[whole_key] = view
        return view


def _size(view: bytes) -> int:
    return len(view) + _BYTES_FOR_A_KEY
