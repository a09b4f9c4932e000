"""Guesses from many addresses, which a test on loopback does not have."""

import pytest

from fairtable_gateway.accounts.login_throttle import LoginThrottle
from fairtable_gateway.http import rate_limits
from fairtable_runtime.rpc.errors import ApiError


class Clock:
    now = 0

    def monotonic(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(rate_limits, "monotonic", (stopped := Clock()).monotonic)
    return stopped


@pytest.fixture
def attempt(clock):
    guesses = LoginThrottle(rate_limits.RateLimiter(lifted=False))

    def outcome(address, right, username="ada"):
        try:
            with guesses.attempt(address, username):
                if not right:
                    raise ApiError("wrong_password", "")
        except ApiError as refused:
            return refused.code
        return "in"

    return outcome


def test_a_stranger_who_never_stops_does_not_keep_the_owner_out(attempt, clock):
    outcomes = []
    for clock.now in range(1000):
        outcomes.append(attempt("stranger", False))
    assert outcomes.count("wrong_password") <= 110
    assert attempt("home", True) == "in"


def test_many_strangers_share_one_allowance_which_spares_a_familiar_address(attempt, clock):
    assert attempt("home", True) == "in"
    assert [attempt(f"stranger {number}", False) for number in range(80)].count("wrong_password") == 50
    assert (attempt("home", True), attempt("hotel", True)) == ("in", "too_fast")
    clock.now += 2
    assert attempt("hotel", True) == "in"


def test_right_passwords_are_no_guesses_but_a_username_and_an_address_have_limits(attempt):
    assert [attempt("venue", True) for _ in range(5000)].count("in") == 60
    assert [attempt("venue", True, f"player{number}") for number in range(5000)].count("in") == 3000 - 60


def test_one_who_keeps_guessing_does_not_use_up_the_venues_sign_ins(attempt):
    assert [attempt("venue", False) for _ in range(5000)].count("wrong_password") == 10
    assert {attempt("venue", True, f"player{number}") for number in range(1000)} == {"in"}
