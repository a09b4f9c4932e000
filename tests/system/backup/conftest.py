import asyncio
import os
import subprocess
from contextlib import ExitStack

import pytest

from tests.support.platform import FAIRTABLE, Platform


@pytest.fixture
def operator():
    """Runs a command in a process of its own, whose leases end with it. Gives its status and all that it said."""

    async def run(*words, store="", **settings):
        done = await asyncio.to_thread(
            subprocess.run,
            [*FAIRTABLE, *map(str, words)],
            env=os.environ | {"FAIRTABLE_STORE": store} | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert "Traceback" not in done.stdout, done.stdout
        return done.returncode, done.stdout

    return run


@pytest.fixture
def host():
    """Starts a platform on a given folder."""
    with ExitStack() as running:

        async def start(data, store="", port=0):
            platform = Platform(data, "--no-limits", FAIRTABLE_STORE=store)
            platform.port = port
            running.callback(platform.assert_no_fault)
            running.callback(platform.stop)
            return await asyncio.to_thread(platform.start)

        yield start
