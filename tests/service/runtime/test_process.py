import asyncio
import os
import sys

import pytest

PROGRAM = """
import asyncio, contextlib, os, signal, threading, time
from fairtable_bots.worker_process import WorkerProcess
from fairtable_runtime.process import run
from fairtable_runtime.settings import ServiceSettings
from fairtable_runtime.storage.recorder import CommitOutcomeUnknown

async def ignore_cancellation():
    while True:
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.Event().wait()

async def fail():
    raise CommitOutcomeUnknown("the connection broke")

async def hang_a_thread():
    def wait_for_the_disk():
        threading.Event().wait()
    await asyncio.to_thread(wait_for_the_disk)

async def hang_the_loop():
    signal.raise_signal(signal.SIGTERM)
    time.sleep(600)

async def terminate():
    signal.raise_signal(signal.SIGTERM)

async def hang_a_worker_and_fail():
    worker = WorkerProcess(1)
    await worker._exchange(60, game="boop", function="no_such_function", arguments=[])
    worker._process.send_signal(signal.SIGSTOP)
    await fail()

async def wire(service):
    for name in os.environ["TASKS"].split():
        service.add_task(globals()[name])

run(wire, ServiceSettings)
"""


@pytest.fixture
def run_service(stopped_platform):
    async def run(tasks):
        environment = os.environ | stopped_platform.environment_of("dealer", STOP_SECONDS="0.5") | {"TASKS": tasks}
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
        process = await asyncio.create_subprocess_exec(sys.executable, "-c", PROGRAM, env=environment, **pipes)
        try:
            # A child that outlived it would keep the log open.
            _, log = await asyncio.wait_for(process.communicate(), 60)
        finally:
            if process.returncode is None:
                process.kill()
        return process.returncode, log.decode()

    return run


async def test_a_failed_service_exits_although_another_of_its_tasks_will_not_end(run_service):
    status, log = await run_service("ignore_cancellation fail")
    assert (status, "the connection broke" in log) == (os.EX_TEMPFAIL, True)


@pytest.mark.parametrize(
    ("tasks", "named"),
    [
        ("ignore_cancellation hang_a_thread terminate", ["ignore_cancellation", "wait_for_the_disk"]),
        ("hang_the_loop", ["hang_the_loop"]),
    ],
)
async def test_a_service_that_cannot_stop_says_what_it_waits_for_and_exits(run_service, tasks, named):
    status, log = await run_service(tasks)
    (line,) = log.splitlines()
    assert (status, "not stopped after 0.5 s" in line) == (os.EX_SOFTWARE, True)
    assert [name for name in named if name in line] == named


@pytest.mark.system
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a child with its parent")
async def test_a_bots_worker_that_hangs_ends_with_its_service(run_service):
    assert (await run_service("hang_a_worker_and_fail"))[0] == os.EX_TEMPFAIL
