import pytest

from tests.support.mail import MailServer


@pytest.fixture
async def mail(stopped_platform):
    async with MailServer() as server:
        stopped_platform.environment |= server.environment
        yield server


@pytest.fixture
async def platform(request, stopped_platform, mail):
    mark = request.node.get_closest_marker("services")
    return await stopped_platform.start(*(mark.args if mark else ()))
