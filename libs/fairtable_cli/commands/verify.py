"""`fairtable verify`: checks a record or a tournament's bundle offline."""

import argparse
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from fairtable_cli import record_files
from fairtable_cli.failure import Failure
from fairtable_cli.output import bundle_report, record_report
from fairtable_cli.output.printing import say
from fairtable_cli.record_files import UNREADABLE, reading
from fairtable_record import Event, Receipt, verify
from fairtable_record.keys import Succession, linked_keys
from fairtable_record.reading import stream_lines
from fairtable_record.restore_gaps import disproved
from fairtable_tournament_log.bundle import PATIENCE, Flaw, check_bundle, is_header
from fairtable_tournament_log.bundle.format import LARGEST_BUNDLE

Kept = Mapping[Path, list[Receipt]]
Events = Mapping[str, Event]

OTHER_KEY = (
    "A receipt has another key than the record. If the host has declared a restore, add --keys with its /api/v1/keys."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a record, or a tournament's bundle")
    record_files.add_key_argument(parser)
    parser.add_argument("--keys", type=Path, metavar="FILE", help="the host's changes of key, from /api/v1/keys")
    parser.add_argument(
        "--receipt", type=Path, action="append", default=[], metavar="FILE", help="a player's receipts; may be repeated"
    )
    parser.add_argument(
        "--patience",
        type=_seconds,
        default=PATIENCE,
        metavar="SECONDS",
        help=f"how long a bundle's tournament log and pairings may take (default {PATIENCE:g})",
    )
    parser.epilog = "Exit status: 0 if sound, 1 if not, 2 if a file cannot be read or used."


def run(arguments: argparse.Namespace) -> int:
    return check(arguments.file, arguments.key, arguments.receipt, arguments.keys, arguments.patience)


def check(
    file: Path, key: str | None, receipt_files: Sequence[Path], keys: Path | None = None, patience: float = PATIENCE
) -> int:
    kept, events = {}, dict[str, Event]()
    for path in receipt_files:
        kept[path], beside = record_files.receipts_and_events_in(path)
        events |= beside
    successions = record_files.successions_in(keys) if keys else []
    with reading(file, "a record or a bundle"), record_files.opened(file) as source:
        lines = stream_lines(source, LARGEST_BUNDLE)
        if is_header(first := next(lines)):
            source.forget()
            with reading(file, "a bundle"):
                return _check_bundle(chain([first], lines), key, kept, events, successions, patience)
        with reading(file, "a record"):
            return _check_record(source.from_the_start(), key, kept, events, successions)


def _check_record(record: bytes, key: str | None, kept: Kept, events: Events, successions: list[Succession]) -> int:
    verdict = verify(record, key, [*chain(*kept.values())], successions)
    lies = (disproved(loss, events.get(loss.receipt.hash)) for loss in verdict.lost)
    if fault := verdict.fault or next(filter(None, lies), None):
        say(record_report.unsound(fault))
        if kept and not successions and _by_another_key(record, kept):
            say(OTHER_KEY)
        return 1
    assert verdict.seal
    match, host = verdict.seal.match, linked_keys(verdict.seal.key, [*successions, *verdict.history[-1].successions])
    # A host could rewrite a match under a new id; receipts that check nothing must not seem to vouch for it.
    for file, receipts in kept.items():
        signers = {receipt.key for receipt in receipts if receipt.match == match}
        if not signers:
            raise Failure(
                f"{file} holds no receipt for match {match}; its first is for {receipts[0].match}", UNREADABLE
            )
        if not host & signers:
            raise Failure(f"{file} holds no receipt for match {match} that the key given has signed", UNREADABLE)
    say(*record_report.soundness(verdict, verdict.seal, key is not None, key, events))
    return 0


def _by_another_key(record: bytes, kept: Kept) -> bool:
    if not (seal := (alone := verify(record)).seal):
        return False
    host = linked_keys(seal.key, alone.history[-1].successions)
    return any(receipt.match == seal.match and receipt.key not in host for receipt in chain(*kept.values()))


def _check_bundle(
    lines: Iterator[dict[str, Any]],
    key: str | None,
    kept: Kept,
    events: Events,
    successions: list[Succession],
    patience: float,
) -> int:
    report = check_bundle(lines, key, [*chain(*kept.values())], successions, patience)
    for loss in report.lost:
        if not report.flaw and (fault := disproved(loss, events.get(loss.receipt.hash))):
            report.flaw = Flaw(fault.why, fault.seq, loss.receipt.match)
    if report.flaw:
        say(bundle_report.unsound(report.flaw))
        return 1
    answered = report.receipts | {loss.receipt for loss in report.lost}
    for file, receipts in kept.items():
        if answered.isdisjoint(receipts):
            raise Failure(f"{file} holds no receipt that this host signed for a match of this tournament", UNREADABLE)
    say(*bundle_report.soundness(report, key, events))
    return 0


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d{1,9}(\.\d{1,9})?", text):
        raise argparse.ArgumentTypeError("it is a number of seconds, such as 600")
    return float(text)
