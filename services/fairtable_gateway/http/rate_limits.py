"""How much, and how fast, anyone may send. docs/operators/limits.md repeats these figures."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from cachetools import LRUCache
from starlette.types import Scope

from fairtable_gateway.http.server import STAYS_OPEN
from fairtable_runtime.asyncutil import monotonic
from fairtable_runtime.rpc import ApiError

LARGEST_BODY = 16 * 1024
LARGEST_UPLOAD = 2 * 1024 * 1024
LARGEST_PAGE, LARGEST_PICTURE = 128 * 1024, 16 * 1024 * 1024
DEEPEST_BODY = 8
MOST_STREAMS, KEPT_FOR_SEATS = 20_000, 5_000
MORE_FOR_ACCOUNTS, MORE_FOR_A_FRIENDLY_SEAT = 1000, 2000
"""Of those that are kept. Anybody can sit at a table of their own, so the very last are for tournaments' seats."""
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
    has_account: bool = False

    @property
    def address_key(self) -> str:
        """An address's players are counted apart from its anonymous callers, who cannot be told from each other."""
        return f"{self.address} players" if self.player else self.address


def shared(what: str, a_player: tuple[float, int], an_address: tuple[float, int]) -> Shared:
    return Shared(Rate(f"{what} by one player", *a_player), Rate(f"{what} from one address", *an_address))


# A venue with a thousand players can share one address. docs/operators/limits.md works out what it needs.
REQUESTS = shared("requests", (150, 1500), (3000, 60_000))
GUESTS = shared("new guests", (0.1, 20), (5, 2000))
PASSWORDS = shared("sign-ins, new accounts and new passwords", (0.5, 60), (10, 3000))
REPLAYS = shared("replays", (1, 60), (20, 6000))
UPLOADS = shared("files", (0.1, 10), (0.2, 20))
FILE_ANALYSES = shared("analyses of files", (0.1, 10), (0.2, 20))
ROSTER_PREVIEWS = shared("previews of rosters", (0.5, 60), (1, 120))
EVALUATIONS = shared("evaluations", (10, 300), (1000, 5000))
ANALYSES = shared("analyses", (0.5, 60), (10, 6000))
SEARCHES = shared("searches of the archive", (5, 100), (50, 2000))
EXPORTS = shared("exports of the archive", (0.02, 5), (0.05, 10))
LEAVES = shared("pages of the log", (10, 150), (20, 300))
BUNDLES = shared("bundles", (0.02, 5), (1, 2000))
NEW_BUNDLES = Rate("bundles put together for one address", 0.1, 20)
TEST_PUSHES = shared("test pushes", (0.1, 10), (5, 2000))
PICTURES = shared("new pictures", (0.5, 30), (2, 1000))
PICTURE_UPLOADS = shared("uploads of pictures", (0.05, 10), (0.1, 20))
EVENT_PICTURES = shared("downloads of events' pictures", (2, 60), (20, 3000))
ANIMATIONS = shared("new animations", (0.03, 5), (0.2, 1000))
GUESSES = Rate("wrong passwords for one username from one address", 0.1, 10)
GUESSES_A_USERNAME = Rate("wrong passwords for one username", 0.5, 50)
CODE_GUESSES = Rate("wrong recovery codes for one username from one address", 0.1, 10)
PASSWORD_LINKS = shared("requests for password links", (0.1, 20), (1, 1000))
TABLES = Rate("new tables and queue entries by one player", 1, 60)
TOURNAMENT_COMMANDS = Rate("changes to tournaments by one player", 10, 500)
PAGE_CHANGES = Rate("changes and previews of events' pages by one player", 0.1, 60)
OWN_CALENDARS = Rate("readings of one player's calendar", 0.1, 20)
CALENDAR_ADDRESSES = Rate("new calendar addresses for one player", 0.01, 10)
ADMIN_ACTIONS = Rate("bans, renamings, resets and other acts of one admin", 2, 200)
ADMIN_READINGS = Rate("searches and other readings of one admin", 5, 200)
OWN_NAMES = Rate("changes of one player's own name", 0.002, 5)
NOTICE_CHOICES = Rate("push subscriptions and changes of notice preferences by one player", 0.5, 100)
CASES = Rate("new cases by one player", 0.02, 20)
CHAT_MESSAGES = Rate("chat messages by one player", 0.5, 20)
CHAT_REPORTS = Rate("reports of chat messages by one player", 0.01, 10)
CHAT_CHANGES = Rate("other changes to chat by one player", 2, 200)
ACTIONS = Rate("actions by one player", 100, 1000)
CALLS = Rate("live connections and lists of calls for one player", 5, 200)
INBOX = Rate("readings and markings of one player's inbox", 20, 500)
COMMENTARIES = Rate("commentaries for one player", 5, 300)
OWN_DATA = Rate("exports of one player's data", 0.01, 5)


def no_room_for_a_stream() -> ApiError:
    return ApiError("full", "the gateway has no room for another stream; try again later")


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
        self._places: Counter[tuple[str, str]] = Counter()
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

    def refill(self, rate: Rate, who: str) -> None:
        self._buckets.pop((rate.what, who), None)

    def charge(self, rate: Shared, caller: Caller) -> None:
        """The player first: what they are refused costs their neighbours nothing."""
        if caller.player:
            self.spend(rate.a_player, caller.player)
        self.spend(rate.an_address, caller.address_key)

    @contextmanager
    def charge_unless_full(self, rate: Shared, caller: Caller) -> Iterator[None]:
        """For work behind a short queue. Whoever is turned away asks again, which must not use up their allowance."""
        self.charge(rate, caller)
        try:
            yield
        except ApiError as error:
            if error.code == "full":
                self.refund(rate.a_player, caller.player)
                self.refund(rate.an_address, caller.address_key)
            raise

    @contextmanager
    def place_in_queue(self, what: str, length: int, caller: Caller) -> Iterator[None]:
        """An allowance could fill a queue for minutes, so each kind of caller gets only a part of its places."""
        shares = {(what, caller.address): ("one address", length // 2)}
        if caller.player:
            shares[what, caller.player] = "one player", max(1, length // 4)
        if not caller.has_account:
            shares[what, ""] = "guests", length * 3 // 4
        for key, (whom, most) in shares.items():
            if self._places[key] >= most and not self._lifted:
                raise ApiError("full", f"too many {what} are under way for {whom}; try again in a moment")
        self._places.update(shares.keys())
        try:
            yield
        finally:
            for key in shares:
                self._places[key] -= 1
                if not self._places[key]:
                    del self._places[key]

    def has_room(self, caller: Caller, seated: bool) -> bool:
        """For a stream that is not for a tournament's seat."""
        more = MORE_FOR_ACCOUNTS * caller.has_account + MORE_FOR_A_FRIENDLY_SEAT * seated
        return self.open_streams < MOST_STREAMS - KEPT_FOR_SEATS + more

    @contextmanager
    def stream(self, caller: Caller, seated: bool = False) -> Iterator[None]:
        """Whoever says `seated` must ask `has_room` once they know that the seat is not a tournament's."""
        if not (self.open_streams < MOST_STREAMS if seated else self.has_room(caller, seated)):
            raise no_room_for_a_stream()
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
        self.spend, self.refund = limiter.spend, limiter.refund

    def has_room(self, seated: bool) -> bool:
        return self._limiter.has_room(self.caller, seated)

    def charge(self, rate: Shared) -> None:
        self._limiter.charge(rate, self.caller)

    def charge_unless_full(self, rate: Shared) -> AbstractContextManager[None]:
        return self._limiter.charge_unless_full(rate, self.caller)

    def place_in_queue(self, what: str, length: int) -> AbstractContextManager[None]:
        return self._limiter.place_in_queue(what, length, self.caller)

    @contextmanager
    def stream(self, seated: bool = False) -> Iterator[None]:
        """For a request that stays open. It counts against a limit, and a gateway that stops does not wait for it."""
        with self._limiter.stream(self.caller, seated):
            self._scope[STAYS_OPEN].set()
            yield
