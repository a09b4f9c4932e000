"""A venue of a thousand on one address, as in docs/operators/limits.md, and whose word on an address counts."""

from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest

from fairtable_gateway.http import rate_limits
from fairtable_gateway.http.proxies import Proxies
from fairtable_gateway.http.rate_limits import GUESTS, PASSWORDS, REQUESTS, Caller, RateLimiter
from fairtable_runtime.rpc.errors import ApiError

VENUE, PLAYERS = "203.0.113.7", 1000
FIRST_VISIT, EACH_SECOND, STREAMS_EACH = 40, 2, 4


@pytest.fixture
def clock(monkeypatch):
    stopped = SimpleNamespace(now=0)
    monkeypatch.setattr(rate_limits, "monotonic", lambda: stopped.now)
    return stopped


def test_a_thousand_arrive_in_a_minute_and_play_on_beside_one_who_floods(clock):
    counted, stranger, noisy = RateLimiter(lifted=False), Caller(VENUE), Caller(VENUE, "noisy")
    present, flooded = [], 0
    with ExitStack() as streams:
        with pytest.raises(ApiError, match="one player may hold"):
            for _ in range(5000):
                streams.enter_context(counted.stream(noisy))
        for clock.now in range(100):
            for _ in range(4000):
                with suppress(ApiError):
                    counted.charge(REQUESTS, noisy)
                    flooded += 1
            while len(present) < min(PLAYERS, PLAYERS * (clock.now + 1) // 60):
                for rate in [REQUESTS] * FIRST_VISIT + [GUESTS, PASSWORDS]:
                    counted.charge(rate, stranger)
                present.append(Caller(VENUE, f"player {len(present)}"))
                for _ in range(STREAMS_EACH):
                    streams.enter_context(counted.stream(present[-1]))
            for player in present * EACH_SECOND:
                counted.charge(REQUESTS, player)
    assert (len(present), flooded, counted.open_streams) == (PLAYERS, 1500 + 99 * 150, 0)


def test_spectators_cannot_take_the_last_streams_from_seated_players():
    counted = RateLimiter(lifted=True)
    with ExitStack() as streams:
        for seated, held in (False, 15_000), (True, 20_000):
            with pytest.raises(ApiError, match="no room"):
                for _ in range(30_000):
                    streams.enter_context(counted.stream(Caller(VENUE), seated))
            assert counted.open_streams == held


def test_the_rate_of_a_venue_lasts_beyond_its_burst():
    assert REQUESTS.an_address.a_second >= PLAYERS * EACH_SECOND + REQUESTS.a_player.a_second


def test_a_flood_with_no_token_spares_the_venues_players_and_other_addresses(clock):
    counted = RateLimiter(lifted=False)
    with pytest.raises(ApiError, match="requests from one address"):
        for _ in range(50_000):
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
