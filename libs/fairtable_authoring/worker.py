"""The process in which a game's code runs. It reads one task from standard input, and writes the answer."""

import os
import pickle
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple, TypeAlias

from fairtable_authoring.checks.purity import transcript
from fairtable_authoring.guard import Broken, Guard, Watchdog
from fairtable_authoring.job import Job, Script
from fairtable_authoring.loading import check_loading
from fairtable_authoring.playthrough import Playthrough
from fairtable_authoring.random_games import check_random_games
from fairtable_authoring.report import Fault, Report
from fairtable_rules import rules_for

Transcript: TypeAlias = list[dict[str, str]]


class Task(NamedTuple):
    job: Job
    repeat: list[Script] | None = None
    """Games that another process has checked, of which only transcripts are wanted."""


class Answer(NamedTuple):
    report: Report
    scripts: list[Script]
    transcripts: list[Transcript]


def work(task: Task, watchdog: Watchdog) -> Answer:
    job, scripts = task
    report = Report(job)
    if scripts is None:
        try:
            notes = check_loading(job.game, watchdog)
        except Broken as broken:
            return Answer(Report(job, Fault("loading", broken.why, trace=broken.trace)), [], [])
        report, scripts = check_random_games(job, watchdog)
        report.notes += notes
    if report.fault or "purity" in job.skip:
        return Answer(report, [], [])
    return Answer(report, scripts, [_repeated(job, script, watchdog) for script in scripts])


def _repeated(job: Job, script: Script, watchdog: Watchdog) -> Transcript:
    game, told = Playthrough(Guard(rules_for(job.game), watchdog), script.seats, script.options, job.seed), []
    try:
        game.start()
        told.append(transcript(game))
        for call in script.calls:
            game.make(call)
            told.append(transcript(game))
    except Broken as broken:
        told.append({"the game": broken.why})
    return told


def main() -> None:
    task, watchdog = pickle.load(sys.stdin.buffer), Watchdog()
    watchdog.start()
    # A game that prints would garble the answer.
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        answer = work(task, watchdog)
    pickle.dump(answer, sys.stdout.buffer)
