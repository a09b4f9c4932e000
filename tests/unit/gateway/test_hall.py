"""An honest hall of 1,000 behind one address, against the real limiter. The counts are the page's, rounded up."""

import random
from collections import defaultdict
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

import pytest

from fairtable_gateway.accounts.login_throttle import LoginThrottle
from fairtable_gateway.http import rate_limits as rates
from fairtable_gateway.http.rate_limits import Caller, RateLimiter
from fairtable_runtime.rpc.errors import ApiError
from tests.support.limits import capped, stated_in_prose

pytestmark = capped

ADDRESS = "203.0.113.7"
PEOPLE, PAGE = stated_in_prose(
    "a hall of {} people who arrive within a minute. Opening the page takes up to {} requests"
)
NEW_TABLE, ROUNDS, TABS = 25, 5, 2


@contextmanager
def turned_away():
    try:
        yield
    except ApiError as error:
        if error.code != "full":
            raise


class Person:
    def __init__(self, number, limiter, throttle, streams):
        self.name, self._limiter, self._throttle = f"person{number}", limiter, throttle
        self._caller, self._streams = Caller(ADDRESS), streams.enter_context(ExitStack())

    def ask(self, count=1, *also):
        for rate in [rates.REQUESTS] * count + list(also):
            self._limiter.charge(rate, self._caller)

    def queue_for(self, *charged):
        """Everyone wants the same at once, so the queue is full the first two times."""
        for full in True, True, False:
            self.ask()
            with turned_away(), ExitStack() as work:
                for charge in charged:
                    work.enter_context(charge())
                if full:
                    raise ApiError("full", "the queue is full")

    def fetch(self, *also):
        self.queue_for(*(partial(self._limiter.charge_unless_full, rate, self._caller) for rate in also))

    def claim_a_link(self):
        self.ask(1, rates.GUESTS)
        self.connect()

    def sign_up(self):
        # The first username that they think of is taken.
        self.ask(1, rates.PASSWORDS, rates.GUESTS)
        self.fetch(rates.PASSWORDS, rates.GUESTS)
        self.connect()

    def sign_in(self, slips=0):
        attempt = partial(self._throttle.attempt, ADDRESS, self.name)
        for _ in range(slips):
            self.ask()
            with pytest.raises(ApiError, match="mistyped"), attempt():
                raise ApiError("wrong_password", "mistyped")
        self.queue_for(attempt)
        self.connect()

    def connect(self):
        """A gateway learns whose a token is from the first request, so these streams still count as anonymous."""
        self._streams.close()
        for _ in range(TABS):
            self.ask(5)
            self._limiter.spend(rates.CALLS, self.name)
            for seated in False, True:
                self._streams.enter_context(self._limiter.stream(self._caller, seated))
        self._caller = Caller(ADDRESS, self.name)

    def reconnect_and_reload(self):
        self._caller = Caller(ADDRESS)
        self.ask(PAGE)
        self.connect()

    def move(self):
        """The page also asks what the move would do."""
        self.ask(2)
        for _ in range(2):
            self._limiter.spend(rates.ACTIONS, self.name)

    def open_replay(self):
        self.ask(4)
        self.fetch(rates.REPLAYS)
        self.fetch(rates.ANALYSES)


def evening(person, dice):
    """What one person does, and in which second."""
    arrival = dice.randrange(60)
    yield arrival, partial(person.ask, 2 * PAGE)
    yield arrival, dice.choice([person.claim_a_link, person.sign_up, person.sign_in, partial(person.sign_in, slips=3)])
    yield 70, partial(person.ask, NEW_TABLE)
    yield from ((second, person.move) for second in range(71, 90, 2))
    yield 90, person.reconnect_and_reload
    # Everyone watches the final, in which there is a move every second.
    yield from ((second, partial(person.ask, 1, rates.EVALUATIONS)) for second in range(100, 130))
    yield from ((130 + dice.randrange(60), person.open_replay) for _ in range(ROUNDS))
    yield 130 + dice.randrange(60), partial(person.fetch, rates.REPLAYS, rates.ANIMATIONS)
    yield 130 + dice.randrange(60), partial(person.fetch, rates.PICTURES)
    yield 190, partial(person.fetch, rates.BUNDLES)


def test_no_limit_refuses_an_honest_hall_even_beside_one_who_floods(monkeypatch):
    second, dice, plan = 0, random.Random(1), defaultdict(list)
    monkeypatch.setattr(rates, "monotonic", lambda: second)
    limiter, noisy, flooded = RateLimiter(lifted=False), Caller(ADDRESS, "noisy"), 0
    with ExitStack() as streams:
        throttle = LoginThrottle(limiter)
        for number in range(PEOPLE):
            for at, act in evening(Person(number, limiter, throttle, streams), dice):
                plan[at].append(act)
        with pytest.raises(ApiError, match="one player may hold"):
            for _ in range(5000):
                streams.enter_context(limiter.stream(noisy))
        for second in range(max(plan) + 1):
            with suppress(ApiError):
                for _ in range(5000):
                    limiter.charge(rates.REQUESTS, noisy)
                    flooded += 1
            for act in plan[second]:
                act()
        assert limiter.open_streams == PEOPLE * TABS * 2 + rates.MOST_STREAMS_A_PLAYER
    assert flooded == rates.REQUESTS.a_player.at_once + second * rates.REQUESTS.a_player.a_second
