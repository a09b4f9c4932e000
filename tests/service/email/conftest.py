import pytest


@pytest.fixture
async def platform(request, stopped_platform, mail):
    mark = request.node.get_closest_marker("services")
    return await stopped_platform.start(*(mark.args if mark else ()))
