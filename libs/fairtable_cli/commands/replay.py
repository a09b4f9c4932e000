"""`fairtable replay`: draws a record move by move, with every hand open."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from fairtable_cli import boards
from fairtable_cli.output import record_report
from fairtable_cli.output.format import clocks_line
from fairtable_cli.output.printing import say
from fairtable_cli.output.verdict_parts import warnings
from fairtable_cli.record_files import UNREADABLE, judge
from fairtable_record import Match, statements_of
from fairtable_rules import ALL
from fairtable_rules.layout_json import layout_json

_DRAWN = ("shuffled", "acted", "resigned", "timed_out")
_SIGNING = ("signed", "key_changed", "unsigned", "house_bot")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the record, or a proof file")


def run(arguments: argparse.Namespace) -> int:
    verdict = judge(arguments.file)
    history, fault = verdict.history, verdict.fault
    status = 0 if verdict.sound else UNREADABLE if verdict.cannot_check else 1
    if fault:
        say(record_report.unsound(fault), "What follows is what the file claims, as far as it can be played.", "")
    if history:
        say(f"Match {history[0].id}: {record_report.settings_of(history[0])}")
        if not _step_through(history):
            return status
    if fault:
        say("", record_report.unsound(fault))
        return status
    said = statements_of(verdict, key_given=False)
    say(
        "",
        f"Result: {record_report.result_of(history[-1])}",
        *(str(each) for each in said if each.code in _SIGNING),
        *warnings(said),
        "The record is sound; `fairtable verify --key` checks who signed it, and says what that proves.",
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
        told = boards.tell(match.terms.game, match.effects, names, match.removal)
        say("", _heading(match, names), *told, *_board(match, names).split("\n"))
        if match.clocks:
            say(clocks_line(match.clocks, names))
        drawn = True
    return True


def _board(match: Match, names: list[str]) -> str:
    rules, layout = match.terms.rules, None
    # Most games have no layout, and a faulty one leaves the plain table.
    with suppress(Exception):
        layout = layout_json(rules.layout(rules.view(match.state, ALL)), len(names))  # type: ignore[attr-defined]
    return boards.draw(match.terms.game, rules.view(match.state, ALL), names, layout=layout)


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
