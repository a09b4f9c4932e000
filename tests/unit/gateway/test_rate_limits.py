"""Each rate in docs/operators/limits.md, and whose word on an address counts."""

from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace

import pytest

from fairtable_gateway.http import rate_limits
from fairtable_gateway.http.proxies import Proxies
from fairtable_gateway.http.rate_limits import REQUESTS, Caller, Rate, RateLimiter, Shared
from fairtable_runtime.rpc.errors import ApiError
from tests.support.limits import capped, stated

pytestmark = capped

VENUE = "203.0.113.7"
RATES = {
    "Requests and WebSocket messages": REQUESTS,
    "New live connections": rate_limits.CALLS,
    "New guests": rate_limits.GUESTS,
    "Sign-ins": rate_limits.PASSWORDS,
    "Wrong passwords": [rate_limits.GUESSES_A_USERNAME, rate_limits.GUESSES],
    "Wrong recovery codes": [None, rate_limits.CODE_GUESSES],
    "Requests for password links": rate_limits.PASSWORD_LINKS,
    "Replays": rate_limits.REPLAYS,
    "Match record files": rate_limits.UPLOADS,
    "Analyses of match record files": rate_limits.FILE_ANALYSES,
    "Previews of rosters": rate_limits.ROSTER_PREVIEWS,
    "Tournament records": rate_limits.BUNDLES,
    "Tournament records that must": [None, rate_limits.NEW_BUNDLES],
    "Archive searches": rate_limits.SEARCHES,
    "Archive exports": rate_limits.EXPORTS,
    "Pages of the public log": rate_limits.LEAVES,
    "Evaluations": rate_limits.EVALUATIONS,
    "Analyses": rate_limits.ANALYSES,
    "Test pushes": rate_limits.TEST_PUSHES,
    "New push subscriptions": rate_limits.NOTICE_CHOICES,
    "Pictures": rate_limits.PICTURES,
    "Uploads of events' pictures": rate_limits.PICTURE_UPLOADS,
    "Downloads of events' pictures": rate_limits.EVENT_PICTURES,
    "Changes and previews of events' pages": rate_limits.PAGE_CHANGES,
    "Animations": rate_limits.ANIMATIONS,
    "New tables": rate_limits.TABLES,
    "Changes to tournaments": rate_limits.TOURNAMENT_COMMANDS,
    "Readings of a player's own calendar": rate_limits.OWN_CALENDARS,
    "New addresses for one's calendar": rate_limits.CALENDAR_ADDRESSES,
    "New cases": rate_limits.CASES,
    "Chat messages": rate_limits.CHAT_MESSAGES,
    "Reports of chat messages": rate_limits.CHAT_REPORTS,
    "Other changes to chat": rate_limits.CHAT_CHANGES,
    "Actions": rate_limits.ACTIONS,
    "Readings and markings": rate_limits.INBOX,
    "Commentaries": rate_limits.COMMENTARIES,
    "Bans": rate_limits.ADMIN_ACTIONS,
    "An admin's searches": rate_limits.ADMIN_READINGS,
    "Changes of one's own name": rate_limits.OWN_NAMES,
    "Exports of one's own data": rate_limits.OWN_DATA,
}


@pytest.fixture
def clock(monkeypatch):
    stopped = SimpleNamespace(now=0)
    monkeypatch.setattr(rate_limits, "monotonic", lambda: stopped.now)
    return stopped


def allowed(ask):
    """How many in a row."""
    for count in range(100_000):
        try:
            ask()
        except ApiError as refusal:
            assert refusal.status == 429
            return count
    raise AssertionError("it is never refused")


@pytest.mark.parametrize(("row", "limit"), RATES.items(), ids=RATES)
def test_a_rate_allows_what_is_stated_at_once_and_each_second_and_no_more(clock, row, limit):
    rates = limit if isinstance(limit, (Shared, list)) else [limit, None]
    for column, rate in enumerate(rates, 1):
        figures = stated(row, column)
        assert bool(figures) == bool(rate)
        if rate:
            at_once, a_second = figures
            ask = partial(RateLimiter(lifted=False).spend, rate, "someone")
            assert allowed(ask) == at_once
            clock.now += (earned := at_once - 1) / a_second + 1e-6
            assert allowed(ask) == earned
            clock.now += 1e6
            assert allowed(ask) == at_once


def test_every_rate_is_stated():
    limits = [each for each in vars(rate_limits).values() if isinstance(each, (Rate, Shared))]
    listed = [each for limit in RATES.values() for each in (limit if isinstance(limit, list) else [limit])]
    assert [each for each in limits if each not in listed] == [], "give it a row in limits.md, and add it to RATES"


def held(open_one, refusal):
    with ExitStack() as stack:
        for count in range(30_000):
            try:
                stack.enter_context(open_one(count))
            except ApiError as error:
                assert error.code == refusal
                return count
    raise AssertionError("it is never refused")


def test_streams_of_a_player_and_of_an_address():
    counted = RateLimiter(lifted=False)
    assert [held(lambda _: counted.stream(Caller(VENUE, "one")), "too_fast")] == stated("Open streams", 1)
    assert [held(lambda n: counted.stream(Caller(VENUE, f"p{n}")), "too_fast")] == stated("Open streams", 2)


def test_spectators_cannot_take_the_last_streams_from_seated_players():
    counted, (most, kept) = RateLimiter(lifted=True), stated("Streams on one gateway")
    assert held(lambda _: counted.stream(Caller(VENUE), seated=False), "full") == most - kept
    assert held(lambda _: counted.stream(Caller(VENUE), seated=True), "full") == most


def test_one_address_leaves_half_of_a_queue_to_others():
    counted = RateLimiter(lifted=False)
    assert held(lambda n: counted.place_in_queue("pictures", 16, Caller(VENUE, f"p{n}")), "full") == 8
    assert held(lambda n: counted.place_in_queue("pictures", 16, Caller(f"address {n % 2}", "", True)), "full") == 16


def test_one_player_and_all_guests_leave_a_part_of_a_queue_to_others():
    counted = RateLimiter(lifted=False)
    assert held(lambda n: counted.place_in_queue("pictures", 16, Caller(f"address {n}", "one", True)), "full") == 4
    assert held(lambda n: counted.place_in_queue("pictures", 16, Caller(f"address {n}", f"p{n}")), "full") == 12


@pytest.mark.parametrize(("row", "seated"), [("for watching", False), ("for a seat", True)])
@pytest.mark.parametrize("has_account", [False, True])
def test_streams_are_kept_for_accounts(row, seated, has_account):
    counted, (most,) = RateLimiter(lifted=False), stated(f"Streams of one gateway, {row}", 1 + has_account)
    for counted.open_streams, room in (most - 1, True), (most, False):
        assert counted.has_room(Caller(VENUE, "player", has_account), seated) == room


def test_a_flood_with_no_token_spares_the_venues_players_and_other_addresses(clock):
    counted = RateLimiter(lifted=False)
    with pytest.raises(ApiError, match="requests from one address"):
        for _ in range(REQUESTS.an_address.at_once + 1):
            counted.charge(REQUESTS, Caller(VENUE))
    counted.charge(REQUESTS, Caller(VENUE, "player"))
    counted.charge(REQUESTS, Caller("203.0.113.8"))


def test_a_player_gains_nothing_by_changing_address(clock):
    counted = RateLimiter(lifted=False)
    with pytest.raises(ApiError, match="requests by one player"):
        for number in range(1501):
            counted.charge(REQUESTS, Caller(f"address {number}", "player"))


@pytest.mark.parametrize(
    ("peer", "forwarded", "counted_as", "scheme"),
    [
        ("198.51.100.1", [VENUE], "198.51.100.1", "http"),
        ("10.0.0.1", [], "10.0.0.1", "https"),
        ("10.0.0.1", [VENUE], VENUE, "https"),
        ("::ffff:10.0.0.1", [f"{VENUE}:4711"], VENUE, "https"),
        ("10.0.0.1", [f"192.0.2.1, {VENUE}, 10.0.0.2"], VENUE, "https"),
        ("10.0.0.1", ["10.0.0.9", VENUE], VENUE, "https"),
        ("10.0.0.1", ["192.0.2.1, unknown"], "10.0.0.1", "https"),
        ("fd00::1", ["[2001:db8:1:2:3:4:5:6]:443"], "2001:db8:1:2::/64", "https"),
        ("2001:db8:1:2::9", [VENUE], "2001:db8:1:2::/64", "http"),
    ],
)
def test_only_a_named_proxy_is_believed_and_only_about_the_hop_before_it(peer, forwarded, counted_as, scheme):
    headers = [(b"x-forwarded-proto", b"https"), *((b"x-forwarded-for", line.encode()) for line in forwarded)]
    scope = {"type": "http", "scheme": "http", "client": (peer, 1), "headers": headers}
    assert (Proxies("10.0.0.0/8, fd00::/8").client_address(scope), scope["scheme"]) == (counted_as, scheme)


def test_a_misspelt_network_stops_the_gateway():
    with pytest.raises(SystemExit, match=r"FAIRTABLE_PROXIES.*'10\.0\.0/8'"):
        Proxies("10.0.0/8")
