import asyncio
import os
import sys

PROGRAM = """
import asyncio, contextlib
from fairtable_runtime.process import run
from fairtable_runtime.settings import ServiceSettings
from fairtable_runtime.storage.recorder import CommitOutcomeUnknown

async def ignore_cancellation():
    while True:
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.Event().wait()

async def fail():
    raise CommitOutcomeUnknown("the connection broke")

async def wire(service):
    service.add_task(ignore_cancellation)
    service.add_task(fail)

run(wire, ServiceSettings)
"""


async def test_a_failed_service_exits_although_another_of_its_tasks_will_not_end(stopped_platform):
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        "-c",
        PROGRAM,
        env=os.environ | stopped_platform.environment_of("dealer"),
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        _, log = await asyncio.wait_for(process.communicate(), 60)
    finally:
        if process.returncode is None:
            process.kill()
    assert process.returncode == os.EX_TEMPFAIL
    assert b"the connection broke" in log
