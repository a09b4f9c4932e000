"""Which server to talk to, and how to run a command against it so that it always ends tidily."""

import argparse
import asyncio
import re
import shlex
import signal
import subprocess
import sys
from collections.abc import Coroutine, Sequence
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
    return for_the_shell(["fairtable", *words, *server])


def for_the_shell(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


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
    if sys.platform == "win32":
        return [signal.SIGINT, signal.SIGTERM]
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

    def interrupt(number: int, _: object) -> None:
        received[0] = number
        task.get_loop().call_soon_threadsafe(task.cancel)

    # The event loop's own handlers do not exist on Windows.
    before = {number: signal.signal(number, interrupt) for number in stopping_signals()}
    try:
        return await task
    except asyncio.CancelledError:
        return 128 + received[0]
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
