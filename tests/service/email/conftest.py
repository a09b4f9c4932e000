import pytest


@pytest.fixture
def platform(mail, platform):
    """With a mail server, whether or not the test asks for it."""
    return platform
