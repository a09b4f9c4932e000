"""Checks random games at each of a game's tables, until enough moves have been made or one breaks a check."""

import random
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from fairtable_authoring.examination import Endless, Examiner, Player, following
from fairtable_authoring.guard import Guard, OutOfTime, Watchdog
from fairtable_authoring.job import Job, Script
from fairtable_authoring.playthrough import LONGEST_GAME, Playthrough
from fairtable_authoring.quoting import brief
from fairtable_authoring.report import CHECKS, Fault, Report
from fairtable_authoring.shrinking import shortest
from fairtable_rules import Rules, SimpleGame, rules_for

SHRINKING_SECONDS = 10.0
_MISHAPS = ((0, 0), (0.05, 0.02), (1, 0), (0, 0), (0, 0), (0.2, 0.2), (0, 0), (0, 0))
"""The chances of a time-out and of a resignation at each move, in each round of games."""
_LEAST_ROUNDS = 3
_MOVES_KEPT = 400
_OWN_METHODS = {"start": "setup", "legal": "moves", "play": "move", "deal": "shuffled", "view": "show"}


def check_random_games(job: Job, watchdog: Watchdog) -> tuple[Report, list[Script]]:
    """Also gives some of the games, for other processes to repeat."""
    rules, report, kept = rules_for(job.game), Report(job), list[Script]()
    examiner = Examiner(Guard(rules, watchdog), job.seed)
    checks = [name for name in CHECKS if name not in job.skip]
    notes, showed_a_secret, shuffled = dict[str, str](), False, False
    watchdog.deadline = time.monotonic() + job.seconds
    try:
        for name, table, play in _games(rules, report):
            game, report.fault = examiner.examine(table, play, checks)
            if report.fault:
                break
            if report.moves < _MOVES_KEPT or name not in report.games:
                kept.append(table._replace(calls=tuple(game.calls[:_MOVES_KEPT])))
            report.games[name] += 1
            report.moves += len(game.calls)
            notes = {subject: f"{name}: {note}" for subject, note in game.notes.items()} | notes
            showed_a_secret |= game.showed_a_secret
            shuffled |= any(call[0] == "deal" for call in game.calls)
        else:
            if shuffled and not showed_a_secret and "secrecy" in checks and not job.script:
                _doubt_secrets(rules, report)
    except OutOfTime:
        _stop_early(rules, report)
    report.notes += notes.values()
    if report.fault and not job.script:
        watchdog.deadline = time.monotonic() + min(job.seconds, SHRINKING_SECONDS)
        needed = [check for check in checks if check == report.fault.check or report.fault.trace]
        report.fault = shortest(examiner, report.fault, needed)
    if report.fault and isinstance(rules, SimpleGame):
        report.fault = _with_the_authors_names(report.fault)
    watchdog.deadline = float("inf")
    return report, kept


def _with_the_authors_names(fault: Fault) -> Fault:
    """The author of a `SimpleGame` wrote none of the methods that the checks call."""
    hints = [f"`{method}` calls your `{own}`" for method, own in _OWN_METHODS.items() if f"`{method}(" in fault.why]
    return replace(fault, why=f"{fault.why}\n(In a SimpleGame, {hints[0]}.)") if hints and not fault.trace else fault


def _tables(rules: Rules[Any]) -> dict[str, Script]:
    return {
        f"{mode}, {seats} seat{'s' * (seats > 1)}": Script(seats, dict(options))
        for seats in sorted(rules.seat_counts)
        for mode, options in rules.modes.items()
    }


def _games(rules: Rules[Any], report: Report) -> Iterator[tuple[str, Script, Player]]:
    if script := report.job.script:
        yield "as given", script, following(script)
        return
    for round in count():
        if round >= _LEAST_ROUNDS and report.moves >= report.job.moves:
            return
        time_outs, resignations = _MISHAPS[round % len(_MISHAPS)]
        for name, table in _tables(rules).items():
            dice = random.Random(f"{report.job.seed} {name} {round}")
            yield name, table, partial(_play_to_the_end, dice, time_outs, resignations)


def _play_to_the_end(dice: random.Random, time_outs: float, resignations: float, game: Playthrough) -> None:
    game.play_on(dice, LONGEST_GAME, time_outs, resignations)
    if not game.over:
        how = "in which every seat always runs out of time" if time_outs == 1 else "played at random"
        last = ", ".join(brief(call, 40) for call in game.calls[-4:])
        raise Endless(
            f"A game of {game.seats} seats {how} has not ended after {LONGEST_GAME:,} moves. Every game must end, if"
            f" need be in a draw after a number of moves. Its last moves were {last}.",
            check="ending",
        )


def _doubt_secrets(rules: Rules[Any], report: Report) -> None:
    why = "no seat ever saw a card or a choice that the public did not. If there are hands, the public view shows them."
    declared = getattr(type(rules), "secrets", None)
    if declared is True:
        report.fault = Fault("secrecy", f"The class says `secrets = True`, but {why} If not, say `secrets = False`.")
    elif declared is not False:
        report.notes.append(f"{why} If not, say `secrets = False` in the class.")


def _stop_early(rules: Rules[Any], report: Report) -> None:
    spent = f"The {report.job.seconds:g} seconds were up"
    if len(report.games) < (1 if report.job.script else len(_tables(rules))):
        why = f"{spent} before one game had been checked at each table. Make the rules faster, or allow more seconds."
        report.fault = Fault("ending", why)
    else:
        report.notes.append(f"{spent.lower()}, so fewer games were played than were asked for.")
