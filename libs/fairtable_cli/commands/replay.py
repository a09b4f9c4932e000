"""`fairtable replay`: draws a record move by move, with every hand open."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from fairtable_cli import boards
from fairtable_cli.output import record_report
from fairtable_cli.output.format import clocks_line
from fairtable_cli.output.printing import say
from fairtable_cli.record_files import judge
from fairtable_record import Match
from fairtable_rules import ALL

_DRAWN = ("shuffled", "acted", "resigned", "timed_out")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the record")


def run(arguments: argparse.Namespace) -> int:
    verdict = judge(arguments.file)
    history, fault = verdict.history, verdict.fault
    if fault:
        say(record_report.unsound(fault), "What follows is what the file claims, as far as it can be played.", "")
    if history:
        say(f"Match {history[0].id}: {record_report.settings_of(history[0])}")
        if not _step_through(history):
            return 1 if fault else 0
    if fault:
        say("", record_report.unsound(fault))
        return 1
    say(
        "",
        f"Result: {record_report.result_of(history[-1])}",
        "The record is sound; `fairtable verify --key` checks who signed it.",
    )
    return 0


def _step_through(history: Sequence[Match]) -> bool:
    """False if the reader leaves early."""
    names = record_report.names_in(history[-1])
    stepping, drawn = sys.stdin.isatty() and sys.stdout.isatty(), False
    for match in history[1:]:
        opening = match.last.type == "seated" and match.to_act
        if match.last.type not in _DRAWN and not opening:
            say(_heading(match, names))
            continue
        if stepping and drawn:
            print("Enter for the next move, a for all, q to quit: ", end="", flush=True)
            answer = sys.stdin.buffer.readline().lower()
            if answer.startswith(b"q"):
                return False
            stepping = bool(answer) and not answer.startswith(b"a")
        board = boards.draw(match.terms.game, match.terms.rules.view(match.state, ALL), names)
        say("", _heading(match, names), *boards.tell(match.effects, names, match.removal), *board.split("\n"))
        if match.clocks:
            say(clocks_line(match.clocks, names))
        drawn = True
    return True


def _heading(match: Match, names: Sequence[str]) -> str:
    event, data = match.last, match.last.data
    match event.type:
        case "seated":
            what = f"{record_report.names_in(match)[data['seat']]} sits down"
        case "shuffled":
            what = f"{len(data['cards'])} cards are shuffled"
        case "acted":
            what = f"{names[data['seat']]}: {data['action']}{', played by the clock' if data['by'] == 'clock' else ''}"
        case "ended":
            what = f"the match ends: {record_report.result_of(match)}"
        case "revealed":
            what = "the dealer's secret is revealed"
        case _:
            what = record_report.intervention(match, names) or event.type.replace("_", " ")
    return f"seq {event.seq} · {what}"
