"""`fairtable demo`: plays both games and a tournament on a platform of its own, stops it, and proves the records."""

import argparse
import asyncio
import signal
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from fairtable_cli.commands import verify
from fairtable_cli.demos.matches import Evidence, exhibit
from fairtable_cli.demos.tournament import hold_cup
from fairtable_cli.failure import Failure
from fairtable_cli.output.printing import say
from fairtable_cli.supervisor.supervisor import Supervisor
from fairtable_cli.terminal import connection
from fairtable_client import ClientError

LONGEST_SECONDS = 600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--save", type=Path, metavar="DIR", help="keep the records, receipts and bundle there")


def run(arguments: argparse.Namespace) -> int:
    stop, heard = threading.Event(), []

    def interrupt(number: int, _: object) -> None:
        heard.append(number)
        stop.set()

    for number in connection.stopping_signals():
        signal.signal(number, interrupt)
    with tempfile.TemporaryDirectory(prefix="fairtable-demo-") as scratch:
        say("Starting a platform in a temporary folder…")
        with Supervisor(Path(scratch) / "data", 0) as venue:
            shown = _host(venue, arguments.save or Path(scratch), stop) if venue.wait_until_ready(stop) else []
        if heard:
            say("", "Stopped. Nothing is left running.")
            return 128 + heard[0]
        say("", "The platform is stopped. Checking both records against the players' receipts, and the cup:")
        for evidence in shown:
            say("")
            if status := verify.check(*evidence):
                return status
    if arguments.save:
        say("", f"The records, receipts and bundle are in {arguments.save}.")
    say("", "To play yourself, start `fairtable up`.")
    return 0


def _host(venue: Supervisor, folder: Path, stop: threading.Event) -> list[Evidence]:
    say(f"It is ready at {venue.url}.")
    # The services die with the thread that started them, so this one tends them and another plays.
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(lambda: asyncio.run(_until_stopped(venue.url, folder, stop)))
        playing.add_done_callback(lambda _: stop.set())
        try:
            venue.keep_running(stop)
        finally:
            stop.set()
        return playing.result()


async def _until_stopped(url: str, folder: Path, stop: threading.Event) -> list[Evidence]:
    async def stopped() -> list[Evidence]:
        if not await asyncio.to_thread(stop.wait, LONGEST_SECONDS):
            raise Failure(f"the matches did not end within {LONGEST_SECONDS} seconds")
        return []

    async def show() -> list[Evidence]:
        return [*await exhibit(url, folder), await hold_cup(url, folder)]

    try:
        return list(await connection.first_of(show(), stopped()))
    except Exception as error:
        cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
        if isinstance(cause, ClientError | OSError) and not isinstance(cause, BrokenPipeError):
            raise Failure(f"the demo failed: {cause}") from None
        raise cause from None
    finally:
        stop.set()
