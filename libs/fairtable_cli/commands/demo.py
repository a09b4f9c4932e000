"""`fairtable demo`: plays both games and a tournament on a platform of its own, stops it, and proves the records."""

import argparse
import asyncio
import signal
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from fairtable_cli.commands import verify
from fairtable_cli.demos.matches import SavedRecord, play_matches
from fairtable_cli.demos.tournament import run_tournament
from fairtable_cli.failure import Failure
from fairtable_cli.output.printing import say
from fairtable_cli.supervisor.stop_request import request_stop
from fairtable_cli.supervisor.supervisor import Supervisor
from fairtable_cli.terminal import connection
from fairtable_client import ClientError

MAX_SECONDS = 600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--save", type=Path, metavar="DIR", help="keep the records, receipts and bundle there")


def run(arguments: argparse.Namespace) -> int:
    stop, signals = threading.Event(), []

    def interrupt(number: int, _: object) -> None:
        signals.append(number)
        request_stop(stop)

    for number in connection.stopping_signals():
        signal.signal(number, interrupt)
    with tempfile.TemporaryDirectory(prefix="fairtable-demo-") as scratch:
        say("Starting a platform in a temporary folder…")
        with Supervisor(Path(scratch) / "data", 0) as supervisor:
            shown = (
                _run_demo(supervisor, arguments.save or Path(scratch), stop)
                if supervisor.wait_until_ready(stop)
                else []
            )
        if signals:
            say("", "Stopped. Nothing is left running.")
            return 128 + signals[0]
        say("", "The platform is stopped. Checking both records against the players' receipts, and the cup:")
        for saved in shown:
            say("")
            if status := verify.check(*saved):
                return status
    if arguments.save:
        say("", f"The records, receipts and bundle are in {arguments.save}.")
    say("", "To play yourself, start `fairtable up`.")
    return 0


def _run_demo(supervisor: Supervisor, folder: Path, stop: threading.Event) -> list[SavedRecord]:
    say(f"It is ready at {supervisor.url}.")
    # The services die with the thread that started them, so this one supervises them and another plays.
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(lambda: asyncio.run(_until_stopped(supervisor.url, folder, stop)))
        playing.add_done_callback(lambda _: stop.set())
        try:
            supervisor.keep_running(stop)
        finally:
            stop.set()
        return playing.result()


async def _until_stopped(url: str, folder: Path, stop: threading.Event) -> list[SavedRecord]:
    async def stopped() -> list[SavedRecord]:
        if not await asyncio.to_thread(stop.wait, MAX_SECONDS):
            raise Failure(f"the matches did not end within {MAX_SECONDS} seconds")
        return []

    async def show() -> list[SavedRecord]:
        return [*await play_matches(url, folder), await run_tournament(url, folder)]

    try:
        return list(await connection.first_of(show(), stopped()))
    except Exception as error:
        cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
        if isinstance(cause, ClientError | OSError) and not isinstance(cause, BrokenPipeError):
            raise Failure(f"the demo failed: {cause}") from None
        raise cause from None
    finally:
        stop.set()
