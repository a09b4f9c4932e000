"""How much, and how fast, anyone may send. docs/operators/limits.md repeats these figures."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from cachetools import LRUCache
from starlette.types import Scope

from fairtable_gateway.http.server import STAYS_OPEN
from fairtable_runtime.asyncutil import monotonic
from fairtable_runtime.rpc import ApiError

LARGEST_BODY = 16 * 1024
LARGEST_UPLOAD = 2 * 1024 * 1024
DEEPEST_BODY = 8
MOST_STREAMS, KEPT_FOR_SEATS = 20_000, 5_000
MOST_STREAMS_AN_ADDRESS = 5_000
MOST_STREAMS_A_PLAYER = 200
MOST_LIVE_CONNECTIONS = 20
MOST_BUCKETS = 100_000
CALLER = "fairtable.caller"
"""The key of the `Caller` in a request's scope."""


class Rate(NamedTuple):
    what: str
    a_second: float
    at_once: int


class Shared(NamedTuple):
    """An address's allowance, of which one player may take only a part."""

    a_player: Rate
    an_address: Rate


class Caller(NamedTuple):
    address: str
    player: str = ""
    """Empty unless the gateway knows their token."""

    @property
    def address_key(self) -> str:
        """An address's players are counted apart from its anonymous callers, who cannot be told from each other."""
        return f"{self.address} players" if self.player else self.address


def shared(what: str, a_player: tuple[float, int], an_address: tuple[float, int]) -> Shared:
    return Shared(Rate(f"{what} by one player", *a_player), Rate(f"{what} from one address", *an_address))


# A venue with a thousand players can share one address. docs/operators/limits.md works out what it needs.
REQUESTS = shared("requests", (150, 1500), (3000, 40_000))
GUESTS = shared("new guests", (0.1, 20), (5, 2000))
PASSWORDS = shared("sign-ins, new accounts and new passwords", (0.5, 60), (10, 3000))
REPLAYS = shared("replays", (1, 60), (20, 2000))
UPLOADS = shared("files", (0.1, 10), (0.2, 20))
FILE_ANALYSES = shared("analyses of files", (0.1, 10), (0.2, 20))
ROSTER_PREVIEWS = shared("previews of rosters", (0.5, 60), (1, 120))
EVALUATIONS = shared("evaluations", (10, 300), (200, 5000))
ANALYSES = shared("analyses", (0.5, 60), (5, 1000))
SEARCHES = shared("searches of the archive", (5, 100), (50, 2000))
EXPORTS = shared("exports of the archive", (0.02, 5), (0.05, 10))
LEAVES = shared("pages of the log", (10, 150), (20, 300))
BUNDLES = shared("bundles", (0.02, 5), (0.1, 20))
PICTURES = shared("new pictures", (0.5, 30), (2, 120))
ANIMATIONS = shared("new animations", (0.03, 5), (0.1, 10))
GUESSES = Rate("wrong passwords for one username from one address", 0.1, 10)
GUESSES_A_USERNAME = Rate("wrong passwords for one username", 0.5, 50)
TABLES = Rate("new tables and queue entries by one player", 1, 60)
TOURNAMENT_COMMANDS = Rate("changes to tournaments by one player", 10, 500)
ADMIN_ACTIONS = Rate("bans, renamings and resets by one player", 2, 200)
OWN_NAMES = Rate("changes of one player's own name", 0.002, 5)
CASES = Rate("new cases by one player", 0.02, 20)
ACTIONS = Rate("actions by one player", 100, 1000)
CALLS = Rate("live connections and lists of calls for one player", 5, 200)
COMMENTARIES = Rate("commentaries for one player", 5, 300)
OWN_DATA = Rate("exports of one player's data", 0.01, 5)


@dataclass(slots=True)
class _Bucket:
    """Changed in place: every move spends from several, and writing to the cache costs more than reading."""

    left: float
    at: float


class RateLimiter:
    def __init__(self, lifted: bool) -> None:
        self._lifted = lifted
        self._buckets: LRUCache[tuple[str, str], _Bucket] = LRUCache(MOST_BUCKETS)
        self._streams: Counter[str] = Counter()
        self.open_streams = 0

    def spend(self, rate: Rate, who: str) -> None:
        if self._lifted:
            return
        now = monotonic()
        try:
            bucket = self._buckets[rate.what, who]
        except KeyError:
            bucket = self._buckets[rate.what, who] = _Bucket(rate.at_once, now)
        bucket.left, bucket.at = min(rate.at_once, bucket.left + (now - bucket.at) * rate.a_second), now
        if bucket.left < 1:
            detail = f"too many {rate.what}: {rate.at_once} at once, then {rate.a_second:g} a second"
            raise ApiError("too_fast", detail, params={"seconds": str(math.ceil((1 - bucket.left) / rate.a_second))})
        bucket.left -= 1

    def refund(self, rate: Rate, who: str) -> None:
        if bucket := self._buckets.get((rate.what, who)):
            bucket.left += 1

    def charge(self, rate: Shared, caller: Caller) -> None:
        """The player first: what they are refused costs their neighbours nothing."""
        if caller.player:
            self.spend(rate.a_player, caller.player)
        self.spend(rate.an_address, caller.address_key)

    def check_room(self, seated: bool) -> None:
        if self.open_streams >= MOST_STREAMS - (0 if seated else KEPT_FOR_SEATS):
            raise ApiError("full", "the gateway has no room for another stream; try again later")

    @contextmanager
    def stream(self, caller: Caller, seated: bool = False) -> Iterator[None]:
        self.check_room(seated)
        holders = [(caller.player, MOST_STREAMS_A_PLAYER, "player")] if caller.player else []
        holders.append((caller.address_key, MOST_STREAMS_AN_ADDRESS, "address"))
        for holder, most, noun in holders:
            if self._streams[holder] >= most and not self._lifted:
                raise ApiError("too_fast", f"one {noun} may hold {most} streams open")
        self._streams.update(holder for holder, _, _ in holders)
        self.open_streams += 1
        try:
            yield
        finally:
            self.open_streams -= 1
            for holder, _, _ in holders:
                self._streams[holder] -= 1
                if not self._streams[holder]:
                    del self._streams[holder]


class CallerLimits:
    """The limits as they apply to one request."""

    def __init__(self, limiter: RateLimiter, scope: Scope) -> None:
        self._limiter, self._scope = limiter, scope
        self.caller: Caller = scope[CALLER]
        self.spend, self.refund, self.check_room = limiter.spend, limiter.refund, limiter.check_room

    def charge(self, rate: Shared) -> None:
        self._limiter.charge(rate, self.caller)

    @contextmanager
    def stream(self, seated: bool = False) -> Iterator[None]:
        """For a request that stays open. It counts against a limit, and a gateway that stops does not wait for it."""
        with self._limiter.stream(self.caller, seated):
            self._scope[STAYS_OPEN].set()
            yield
