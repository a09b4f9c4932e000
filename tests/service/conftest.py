import asyncio
import functools
import inspect
import logging
import threading
from contextlib import ExitStack

import pytest
from argon2 import PasswordHasher
from argon2.profiles import CHEAPEST

from fairtable_accounts.identity import passwords
from tests.support.in_process import InProcessPlatform
from tests.support.installed_games import installed
from tests.support.mail import MailServer

LONGEST_TEST_SECONDS = 160


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    """pytest-timeout would interrupt whichever service is running. This ends the test, at the line where it waits."""
    if not inspect.iscoroutinefunction(test := item.obj):
        return

    @functools.wraps(test)
    async def limited(**fixtures):
        # A thread, because the loop's own timers follow the test's clock.
        cancel = asyncio.current_task().cancel
        timer = threading.Timer(LONGEST_TEST_SECONDS, asyncio.get_running_loop().call_soon_threadsafe, [cancel])
        timer.start()
        try:
            await test(**fixtures)
        except asyncio.CancelledError as error:
            raise TimeoutError("the test took too long; does it wait for time to pass?") from error
        finally:
            timer.cancel()

    item.obj = limited


def _is_fault(record):
    # gRPC has one poller for the process, which may still hold an answer for the closed loop of an earlier test.
    return record.exc_info and record.levelno >= logging.ERROR and "PollerCompletionQueue" not in record.getMessage()


@pytest.fixture
def extra_games(request, tmp_path):
    """Those that `@pytest.mark.games` names are installed until the test ends, or calls `extra_games.close()`."""
    with ExitStack() as stack:
        if mark := request.node.get_closest_marker("games"):
            stack.enter_context(installed(tmp_path / "games", *mark.args))
        yield stack


@pytest.fixture
async def stopped_platform(request, tmp_path, extra_games, store_setting, caplog, monkeypatch):
    """Nothing runs until the test says what: `await stopped_platform.start("dealer")`."""
    if not request.node.get_closest_marker("slow_password_hashing"):
        monkeypatch.setattr(passwords, "PasswordHasher", lambda **_: PasswordHasher.from_parameters(CHEAPEST))
    marks = reversed(list(request.node.iter_markers("settings")))
    settings = {f"FAIRTABLE_{name}": str(value) for mark in marks for name, value in mark.kwargs.items()}
    async with InProcessPlatform(tmp_path / "data", **store_setting() | settings) as platform:
        yield platform
    if not request.node.get_closest_marker("logs_faults"):
        records = [*caplog.get_records("setup"), *caplog.get_records("call")]
        faults = list(filter(_is_fault, records))
        assert not faults, "\n".join(map(logging.Formatter().format, faults))


@pytest.fixture
async def platform(request, stopped_platform):
    """On empty stores: every service, or those that `@pytest.mark.services("gateway", "accounts")` names."""
    mark = request.node.get_closest_marker("services")
    return await stopped_platform.start(*(mark.args if mark else ()))


@pytest.fixture
async def mail(stopped_platform):
    """The site's mail server. Ask for it before `platform`."""
    async with MailServer() as server:
        stopped_platform.environment |= server.environment
        yield server


@pytest.fixture
def backup(platform, fairtable, tmp_path, store_setting, monkeypatch):
    """`restore = await backup()`. Once the platform is down, `await restore()` gives it a new folder and store."""

    async def run(command):
        monkeypatch.setenv("FAIRTABLE_STORE", platform.stores.url)
        status, said = await fairtable(command, tmp_path / "backup", "--data", platform.data)
        assert status == 0, said

    async def restore():
        platform.data = tmp_path / "restored"
        platform.environment |= store_setting()
        await run("restore")

    async def make():
        await run("backup")
        return restore

    return make


@pytest.fixture
def clock(stopped_platform):
    return stopped_platform.clock
