import logging

import pytest

from tests.support.in_process import InProcessPlatform


@pytest.fixture
async def stopped_platform(request, tmp_path, store_setting, caplog):
    """Nothing runs until the test says what: `await stopped_platform.start("dealer")`."""
    marks = reversed(list(request.node.iter_markers("settings")))
    settings = {f"FAIRTABLE_{name}": str(value) for mark in marks for name, value in mark.kwargs.items()}
    async with InProcessPlatform(tmp_path / "data", **store_setting() | settings) as platform:
        yield platform
    if not request.node.get_closest_marker("logs_faults"):
        records = [*caplog.get_records("setup"), *caplog.get_records("call")]
        faults = [record for record in records if record.exc_info and record.levelno >= logging.ERROR]
        assert not faults, "\n".join(map(logging.Formatter().format, faults))


@pytest.fixture
async def platform(stopped_platform):
    """Every service, on empty stores. `@pytest.mark.settings(NO_LIMITS=0)` sets FAIRTABLE_NO_LIMITS, and so on."""
    return await stopped_platform.start()


@pytest.fixture
def clock(stopped_platform):
    return stopped_platform.clock
