import asyncio
import threading

import pytest

from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.thread_pool import BoundedExecutor


async def test_work_beyond_the_queue_is_refused_until_there_is_room():
    executor, release = BoundedExecutor("things", threads=1, queue=1), threading.Event()
    admitted = asyncio.gather(executor.run(release.wait, 10), executor.run(release.wait, 10))
    await asyncio.sleep(0)
    with pytest.raises(ApiError, match="too many things"):
        await executor.run(abs, -1)
    release.set()
    assert await admitted == [True, True]
    assert await executor.run(abs, -1) == 1
