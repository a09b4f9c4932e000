import asyncio

import pytest

from fairtable_cli.main import main


@pytest.fixture
def fairtable(tmp_path, monkeypatch, capfd):
    """Runs the command, and gives its exit status and all that it said."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))

    async def run(*words):
        capfd.readouterr()
        status = await asyncio.to_thread(main, [str(word) for word in words])
        return status, "".join(capfd.readouterr())

    return run
