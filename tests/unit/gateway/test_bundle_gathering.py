"""The route against a stand-in for the services, so that a ruling or a failure comes at a chosen moment."""

import io
from types import SimpleNamespace

import pytest

from fairtable_gateway.http.rate_limits import CALLER, Caller, CallerLimits, RateLimiter
from fairtable_gateway.tournaments import bundle_routes
from fairtable_runtime.rpc import client
from fairtable_runtime.rpc.errors import ApiError, unavailable
from fairtable_runtime.rpc.service_auth import ServiceCredentials
from tests.support.bundle_builder import ID, BundleBuilder, checked
from tests.support.record_builder import sealed


@pytest.fixture(autouse=True)
def credentials():
    client.set_credentials(ServiceCredentials("gateway", bytes(32)))


class FakeBackends:
    def __init__(self, cup, on_first_record):
        self.cup, self.surprises = cup, [on_first_record]
        self.tournaments = SimpleNamespace(GetSealedLog=self.sealed_log, GetTournament=self.summary)
        self.engines = {"boop-0": SimpleNamespace(up=True, stub=SimpleNamespace(GetKey=self.key))}

    async def sealed_log(self, request, **_):
        return SimpleNamespace(view=sealed(self.cup.events))

    async def summary(self, request, **_):
        return SimpleNamespace(view=b'{"file_name": "Cup"}')

    async def key(self, request, **_):
        return SimpleNamespace(successions=b"[]")

    def engine_of(self, match):
        return SimpleNamespace(stub=SimpleNamespace(GetRecord=self.record))

    async def record(self, request, **_):
        if self.surprises:
            self.surprises.pop()()
        return SimpleNamespace(record=self.cup.matches[request.match].record())


async def download(cup, on_first_record):
    answer = await bundle_routes.get_bundle(ID, FakeBackends(cup, on_first_record), io.BytesIO())
    return b"".join([piece async for piece in answer.body_iterator])


async def test_a_ruling_that_lands_meanwhile_is_in_both_the_log_and_the_record():
    cup = BundleBuilder().finish().sign()
    report = checked(await download(cup, lambda: cup.rule("m-2-2", "annul")))
    assert (report.flaw, report.acts[-1].type) == (None, "ruled")


async def test_nothing_is_sent_while_the_log_lags_behind_a_ruling(monkeypatch):
    monkeypatch.setattr(bundle_routes, "TRIES", 2)
    cup = BundleBuilder().finish()
    with pytest.raises(ApiError, match="has yet to reach"):
        await download(cup, lambda: cup.rule("m-2-2", "annul", wait_for_rulings=False))


async def test_a_failure_midway_is_a_refusal():
    def fail():
        raise unavailable("the engine")

    with pytest.raises(ApiError, match="the engine"):
        await download(BundleBuilder().finish(), fail)


async def test_one_address_cannot_ask_without_end():
    limits = CallerLimits(RateLimiter(lifted=False), {CALLER: Caller("127.0.0.1")})
    with pytest.raises(ApiError, match="too many bundles from one address"):
        for _ in range(2 * bundle_routes.BUNDLES.an_address.at_once):
            async for _ in bundle_routes._spool(limits):
                pass
