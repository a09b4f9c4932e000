"""Which server to talk to, and how to run a command against it so that it always ends tidily."""

import argparse
import asyncio
import re
import shlex
import signal
from collections.abc import Coroutine
from typing import Any

from fairtable_cli.failure import Failure
from fairtable_cli.settings import CommandSettings
from fairtable_client import DEFAULT_URL, Client, ClientError, Problem, Unreachable


def add_argument(parser: argparse.ArgumentParser) -> None:
    default = CommandSettings.from_environment().server or DEFAULT_URL
    parser.add_argument(
        "--server", default=default, metavar="URL", help=f"default: $FAIRTABLE_SERVER, or {DEFAULT_URL}"
    )


def command(url: str, *words: str) -> str:
    """Ready to paste, also into a terminal that does not have this one's settings."""
    server = () if url == DEFAULT_URL and not CommandSettings.from_environment().server else ("--server", url)
    return shlex.join(["fairtable", *words, *server])


async def host_key(client: Client) -> str:
    """Asked first, it also shows that the address is right."""
    try:
        key = await client.host_key()
    except (Problem, KeyError):
        key = ""
    except Unreachable as error:
        raise Failure(f"{error}; start one with `fairtable up`, or name another with --server") from None
    if not re.fullmatch("[0-9a-f]{64}", key):
        raise Failure(f"{client.url} does not answer like a fairtable server")
    return key


def run_until_signalled(work: Coroutine[Any, Any, int]) -> int:
    """A signal cancels the work, so that it can leave its queue and put the terminal back."""
    try:
        return asyncio.run(_until_signalled(work))
    except ClientError as error:
        raise Failure(str(error)) from None
    except OSError as error:
        if error.filename is None:
            raise
        raise Failure(f"cannot use {error.filename}: {error.strerror}") from None


def stopping_signals() -> list[signal.Signals]:
    under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
    return [signal.SIGINT, signal.SIGTERM, *([] if under_nohup else [signal.SIGHUP])]


async def first_of(*works: Coroutine[Any, Any, Any]) -> Any:
    """What the first to finish gives or raises. The others are cancelled."""
    tasks = [asyncio.create_task(work) for work in works]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return next(task for task in tasks if task.done()).result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _until_signalled(work: Coroutine[Any, Any, int]) -> int:
    task, received = asyncio.create_task(work), [0]

    def interrupt(number: int) -> None:
        received[0] = number
        task.cancel()

    for number in stopping_signals():
        asyncio.get_running_loop().add_signal_handler(number, interrupt, number)
    try:
        return await task
    except asyncio.CancelledError:
        return 128 + received[0]
