"""Who plays: a house bot, random moves, or somebody's function."""

import importlib
import importlib.util
import inspect
import random
import re
import sys
import traceback
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from fairtable_ai.registry import LEVELS, ai_for
from fairtable_cli.failure import Failure
from fairtable_client import Frame
from fairtable_client.shapes import read
from fairtable_rules import Json

USAGE = 2


class DuelBot(NamedTuple):
    name: str
    choose: Callable[[Sequence[Json], int], object | Awaitable[object]]
    """From its own seat's frames, and a seed."""


def load_bot(name: str, game: str, seconds: float) -> DuelBot:
    if name == "random":
        return DuelBot(name, lambda frames, seed: random.Random(seed).choice(frames[-1]["legal"]))
    if name in LEVELS:
        ai = ai_for(game)
        return DuelBot(name, lambda frames, seed: ai.choose(frames, name, seconds, seed))
    chooser = _chooser(name)
    return DuelBot(name, lambda frames, seed: chooser(read(Frame, frames[-1])))


def describe_error(error: BaseException) -> str:
    """What was raised and where, leaving out our own calls."""
    ours = (str(Path(__file__).parent), str(Path(importlib.__file__).parent), "<")
    calls = [call for call in traceback.extract_tb(error.__traceback__) if not call.filename.startswith(ours)]
    where = "; ".join(f"{Path(call.filename).name} line {call.lineno}" for call in calls[-3:])
    return f"{type(error).__name__}: {error}" + (where and f" ({where})")


def _chooser(name: str) -> Callable[[Frame], Any]:
    source, _, function = name.rpartition(":")
    if not source or not function:
        choices = ", ".join((*LEVELS, "random", "FILE.py:FUNCTION"))
        raise Failure(f'there is no bot "{name}"; choose {choices} or MODULE:FUNCTION', USAGE)
    if source.endswith(".py"):
        _check_file(source)
    try:
        module = _load(source)
    except (Exception, SystemExit) as error:
        raise Failure(f"cannot load {source}: {describe_error(error)}", USAGE) from None
    chooser: Callable[[Frame], Any] | None = getattr(module, function, None)
    if not callable(chooser):
        found = ", ".join(name for name, _ in inspect.getmembers(module, inspect.isfunction)[:10])
        raise Failure(f'{source} has no function "{function}"' + (found and f"; it has {found}"), USAGE)
    return chooser


def _check_file(file: str) -> None:
    try:
        text = Path(file).read_bytes()
    except OSError as error:
        raise Failure(f"cannot read {file}: {error.strerror}", USAGE) from None
    # Loading a bot that was written for a server would set it playing there.
    if re.search(rb"(?m)^asyncio\.run\(", text):
        raise Failure(f'{file} starts itself when loaded; put asyncio.run under `if __name__ == "__main__":`', USAGE)


def _load(source: str) -> ModuleType:
    """As `python FILE` or `python -m MODULE` would find it and its neighbours."""
    if not source.endswith(".py"):
        sys.path.insert(0, str(Path.cwd()))
        return importlib.import_module(source)
    sys.path.insert(0, str(Path(source).resolve().parent))
    # A name of its own each time, so that a bot playing itself shares no memory with its rival.
    spec = importlib.util.spec_from_file_location(f"duellist_{len(sys.modules)}", source)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
