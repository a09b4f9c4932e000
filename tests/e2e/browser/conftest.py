"""A site takes seconds to start, so one serves file after file. A file marked `empty_site` gets a new one."""

import pytest

from tests.support.platform import Platform


def stop(running):
    while running:
        platform = running.pop()
        platform.stop()
        platform.assert_no_fault()


@pytest.fixture(scope="package")
def running():
    platforms = []
    yield platforms
    stop(platforms)


@pytest.fixture(scope="module")
def platform(request, running, tmp_path_factory, store_setting):
    if not running or request.node.get_closest_marker("empty_site"):
        stop(running)
        data = tmp_path_factory.mktemp("shared") / "data"
        running.append(Platform(data, "--no-limits", FAIRTABLE_GATHER_SECONDS="3", **store_setting()).start())
    yield running[0]
    running[0].assert_no_fault()
