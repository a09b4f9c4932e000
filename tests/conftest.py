import asyncio
import gc
import os

import pytest

from fairtable_cli.main import main
from fairtable_runtime.storage.locations import StoreLocations
from tests.support import programs, servers
from tests.support.limits import MIB, memory_to_spare
from tests.support.people import People
from tests.support.platform import Platform
from tests.support.record_builder import line_of

# Platforms share the machine with browsers and each other here, and must not be starved by them.
os.environ["FAIRTABLE_NICE"] = "1"
os.environ.setdefault("GRPC_VERBOSITY", "ERROR")
programs.extend_path()


def pytest_addoption(parser):
    parser.addoption(
        "--store", choices=["sqlite", "postgres"], default="sqlite", help="what platforms keep their data in"
    )


def pytest_itemcollected(item):
    if item.nodeid.startswith("tests/system/"):
        item.add_marker(pytest.mark.system)


def pytest_collection_finish():
    # What is loaded by now lives to the end, and the collector would walk it again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def postgres():
    with servers.postgres() as server:
        yield server


@pytest.fixture(scope="session")
def store_setting(request):
    """Gives the environment for a new, empty store of the kind that this run is for."""
    server = request.getfixturevalue("postgres") if request.config.getoption("store") == "postgres" else None
    return lambda: {"FAIRTABLE_STORE": server.new_database() if server else ""}


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.system)])
def stores(request, tmp_path):
    """Both kinds, whatever this run is for. The PostgreSQL case of a service test runs with the system tier."""
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgres" else ""
    return StoreLocations(tmp_path / "a b?c", url)


@pytest.fixture(scope="module")
def platform(tmp_path_factory, store_setting):
    """Real processes, for the tests of one file that leave them unharmed. The service tier has its own."""
    data = tmp_path_factory.mktemp("shared") / "data"
    shared = Platform(data, "--no-limits", FAIRTABLE_GATHER_SECONDS="3", **store_setting())
    yield shared.start()
    shared.stop()
    shared.assert_no_fault()


@pytest.fixture
def own_platform(tmp_path, store_setting):
    """Starts a platform that the test may break."""
    started = []

    def start(*flags, **environment):
        started.append(Platform(tmp_path / f"data{len(started)}", *flags, **store_setting() | environment))
        return started[-1].start()

    yield start
    for platform in started:
        platform.stop()
        platform.assert_no_fault()


@pytest.fixture
async def people(platform):
    async with People(platform.url) as present:
        yield present


@pytest.fixture
async def visitors(platform):
    """Fails the test on any script error, breach of the Content-Security-Policy, or call to another origin."""
    # Only here, so that the quick tiers need not load Playwright.
    from tests.support.browsers import in_chromium

    async with in_chromium(platform.url) as present:
        yield present
    assert present.faults == []


@pytest.fixture
def fairtable(tmp_path, monkeypatch, capfd):
    """Runs the command, and gives its exit status and all that it said."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))

    async def run(*words):
        capfd.readouterr()
        status = await asyncio.to_thread(main, [str(word) for word in words])
        return status, "".join(capfd.readouterr())

    return run


@pytest.fixture
def memory_cap():
    with memory_to_spare(1024 * MIB):
        yield


@pytest.fixture
def saved(tmp_path):
    """Writes bytes, or objects as JSON Lines, to a new file."""

    def save(content):
        file = tmp_path / f"{len(list(tmp_path.iterdir()))}.jsonl"
        file.write_bytes(content if isinstance(content, bytes) else b"".join(map(line_of, content)))
        return file

    return save
