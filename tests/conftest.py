import os

import pytest

from fairtable_runtime.storage.locations import StoreLocations
from tests.support import servers
from tests.support.people import People
from tests.support.platform import Platform

# Platforms share the machine with browsers and each other here, and must not be starved by them.
os.environ["FAIRTABLE_NICE"] = "1"

# Two halves of about equal length. Each has a worker to itself, so the tests always meet in the same order.
FIRST_HALF = {"archive", "browser", "cluster", "command", "surface", "tournaments"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group("first" if item.path.parent.name in FIRST_HALF else "second"))


def pytest_addoption(parser):
    parser.addoption(
        "--store", choices=["sqlite", "postgres"], default="sqlite", help="what platforms keep their data in"
    )


@pytest.fixture(scope="session")
def postgres():
    with servers.postgres() as server:
        yield server


@pytest.fixture(scope="session")
def store_setting(request):
    """Gives the environment for a new, empty store of the kind that this run is for."""
    server = request.getfixturevalue("postgres") if request.config.getoption("store") == "postgres" else None
    return lambda: {"FAIRTABLE_STORE": server.new_database() if server else ""}


@pytest.fixture(params=["sqlite", "postgres"])
def stores(request, tmp_path):
    """Both kinds, whatever this run is for."""
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgres" else ""
    return StoreLocations(tmp_path / "a b?c", url)


@pytest.fixture(scope="session")
def platform(tmp_path_factory, store_setting):
    """One platform for all the tests that leave it unharmed."""
    data = tmp_path_factory.mktemp("shared") / "data"
    shared = Platform(data, "--no-limits", FAIRTABLE_GATHER_SECONDS="3", **store_setting())
    yield shared.start()
    shared.stop()
    shared.assert_no_fault()


@pytest.fixture
async def people(platform):
    async with People(platform.url) as present:
        yield present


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
