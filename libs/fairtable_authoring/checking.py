"""Runs the checks in processes of their own, so that a game cannot hang or harm its caller."""

import os
import pickle
import subprocess
import sys
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from fairtable_authoring.job import MOVES, SECONDS, Call, Job, Script
from fairtable_authoring.quoting import both
from fairtable_authoring.report import SKIPPABLE, Fault, GameBroken, Report
from fairtable_authoring.worker import Answer, Task
from fairtable_rules import Json

# Two items of a set come in the same order under half of all hash seeds, so one other seed would be too few.
_HASH_SEEDS = 3
_GRACE = 45.0
"""Seconds beyond a job's own, for imports and for shortening a game."""


def check_game(
    game: str, *, seed: int = 0, moves: int = MOVES, seconds: float = SECONDS, skip: Collection[str] = ()
) -> Report:
    """Checks an installed game in each mode and seat count, over about `moves` random moves. Raises `GameBroken`."""
    __tracebackhide__ = True
    return _run(Job(game, seed, moves, seconds, tuple(skip)))


def check_calls(
    game: str,
    calls: Iterable[Call],
    *,
    seats: int = 2,
    options: Json | None = None,
    seed: int = 0,
    skip: Collection[str] = (),
) -> Report:
    """Puts one game, or its beginning, through the checks. Raises `GameBroken`."""
    __tracebackhide__ = True
    return _run(Job(game, seed, skip=tuple(skip), script=Script(seats, options or {}, tuple(calls))))


def _run(job: Job) -> Report:
    __tracebackhide__ = True
    if unknown := set(job.skip).difference(SKIPPABLE):
        raise ValueError(f"{min(unknown)!r} is not a check that can be skipped; those are {', '.join(SKIPPABLE)}")
    first = _in_a_process(Task(job), 0)
    report = first.report
    for number in range(1, _HASH_SEEDS if first.scripts else 0):
        again = _in_a_process(Task(job, first.scripts), number)
        differences = sorted(_differences(first, again), key=lambda found: found[0])
        if fault := again.report.fault or next((fault for _, fault in differences), None):
            report = replace(report, fault=fault)
            break
    if report.fault:
        raise GameBroken(report)
    return report


def _in_a_process(task: Task, number: int) -> Answer:
    job = task.job
    settings = {
        "PYTHONPATH": os.pathsep.join(sys.path),
        "PYTHONHASHSEED": str((job.seed * _HASH_SEEDS + number) % 2**32),
    }
    try:
        ended = subprocess.run(
            [sys.executable, "-P", "-c", "from fairtable_authoring.worker import main; main()"],
            input=pickle.dumps(task),
            capture_output=True,
            env=os.environ | settings,  # noqa: TID251
            timeout=job.seconds + _GRACE,
        )
    except subprocess.TimeoutExpired as late:
        fault = Fault("ending", f"A call did not return, and the checks were stopped after {late.timeout:g} seconds.")
    else:
        if ended.returncode == 0 and ended.stdout:
            answer: Answer = pickle.loads(ended.stdout)
            return answer
        said = "\n".join(ended.stderr.decode(errors="replace").splitlines()[-20:])
        fault = Fault("ending", f"The process that ran the game died, with the status {ended.returncode}.", trace=said)
    return Answer(Report(job, fault), [], [])


def _differences(first: Answer, again: Answer) -> Iterator[tuple[int, Fault]]:
    """The first in each game, with the number of moves before it."""
    for script, ours, theirs in zip(first.scripts, first.transcripts, again.transcripts, strict=False):
        for at, (one, other) in enumerate(zip(ours, theirs, strict=False)):
            if one != other:
                call = next(call for call in other if one.get(call) != other[call])
                why = (
                    f"In another process, {call} gives another answer. Do not use `hash`, `id` or the order of a set,"
                    f" and keep nothing from one game to the next.\n{both(one.get(call, 'it goes on'), other[call])}"
                )
                yield at, Fault("purity", why, script._replace(calls=script.calls[:at]))
                break
