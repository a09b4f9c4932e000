import pytest

from tests.support.terminals import Terminals


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("FAIRTABLE_SERVER", raising=False)


@pytest.fixture
async def terminals():
    opened = Terminals()
    yield opened
    await opened.close()
