"""The route against a stand-in for the services, so that a ruling or a failure comes at a chosen moment."""

import asyncio
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from fairtable_gateway.http import rate_limits
from fairtable_gateway.http.rate_limits import CALLER, Caller, CallerLimits, RateLimiter
from fairtable_gateway.tournaments import bundle_routes
from fairtable_gateway.tournaments.bundle_files import BundleFile, BundleFiles
from fairtable_runtime.rpc import client
from fairtable_runtime.rpc.errors import ApiError, unavailable
from fairtable_runtime.rpc.service_auth import ServiceCredentials
from tests.support.bundle_builder import ID, BundleBuilder, checked
from tests.support.limits import stated
from tests.support.record_builder import sealed


@pytest.fixture(autouse=True)
def credentials():
    client.set_credentials(ServiceCredentials("gateway", bytes(32)))


class FakeBackends:
    def __init__(self, cup, on_first_record):
        self.cup, self.surprises, self.names = cup, [on_first_record], None
        self.tournaments = SimpleNamespace(GetSealedLog=self.sealed_log, GetTournament=self.summary)
        self.engines = {"boop-0": SimpleNamespace(up=True, stub=SimpleNamespace(GetKey=self.key))}

    async def sealed_log(self, request, **_):
        return SimpleNamespace(view=sealed(self.cup.events))

    async def summary(self, request, **_):
        return SimpleNamespace(view=b'{"file_name": "Cup"}')

    async def key(self, request, **_):
        return SimpleNamespace(successions=b"[]")

    def keeper_of(self, match):
        return SimpleNamespace(stub=SimpleNamespace(GetRecord=self.record))

    async def record(self, request, **_):
        if self.surprises:
            self.surprises.pop()()
        return SimpleNamespace(record=self.cup.matches[request.match].record())


def limits_of(address):
    return CallerLimits(RateLimiter(lifted=False), {CALLER: Caller(address)})


async def download(cup, on_first_record, files=None, limits=None):
    backends = FakeBackends(cup, on_first_record)
    answer = await bundle_routes.get_bundle(ID, backends, limits or limits_of("home"), files or BundleFiles())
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


async def test_a_hall_shares_one_file_until_the_log_changes():
    cup, files, limits, gathered = BundleBuilder().finish().sign(), BundleFiles(), limits_of("hall"), []

    def ask():
        return download(cup, lambda: gathered.append(1), files, limits)

    (content,) = set(await asyncio.gather(*(ask() for _ in range(40))))
    assert (checked(content).flaw, len(gathered)) == (None, 1)
    cup.rule("m-2-2", "annul")
    assert (checked(await ask()).acts[-1].type, len(gathered)) == ("ruled", 2)


async def test_one_address_cannot_have_them_put_together_without_end(monkeypatch):
    monkeypatch.setattr(rate_limits, "monotonic", lambda: 0)
    cup, limits = BundleBuilder().finish(), limits_of("home")
    for _ in range(stated("Tournament records that must", column=2)[0]):
        await download(cup, lambda: None, limits=limits)
    with pytest.raises(ApiError, match="too many bundles put together"):
        await download(cup, lambda: None, limits=limits)


async def test_only_the_last_few_are_kept_and_not_for_long():
    most, seconds = stated("Tournament records that must", column=0)
    files, loop = BundleFiles(), asyncio.get_running_loop()
    for digest in range(most + 1):
        files.keep(digest, BundleFile())
    assert [bool(files.get(digest)) for digest in range(most + 1)] == [False] + [True] * most
    newest, start = files.get(most).file, loop.time()
    for passed, closed in (seconds - 10, False), (seconds + 1, True):
        with patch.object(loop, "time", return_value=start + passed):
            await asyncio.sleep(0), await asyncio.sleep(0)
        assert newest.closed == closed
