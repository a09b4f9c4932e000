"""`fairtable verify`: checks a record, a tournament's bundle or a proof file offline."""

import argparse
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from fairtable_cli import record_files
from fairtable_cli.failure import Failure
from fairtable_cli.output import bundle_report, record_report
from fairtable_cli.output.printing import say
from fairtable_cli.record_files import UNREADABLE, reading
from fairtable_record import Event, Fault, KeyNotFound, Proof, Receipt, verify
from fairtable_record.keys import Succession
from fairtable_record.proof import split_proof
from fairtable_record.reading import stream_lines
from fairtable_record.restore_gaps import Loss, disproved
from fairtable_tournament_log.bundle import PATIENCE, Flaw, check_bundle, is_header
from fairtable_tournament_log.bundle.format import LARGEST_BUNDLE, LONGEST_LOG_LINE

OTHER_KEY = (
    "A receipt has another key than the record. If the host has declared a restore, add --keys with its /api/v1/keys."
)


@dataclass(frozen=True, slots=True)
class _Given:
    """All that the reader brings to the file."""

    key: str | None
    signers: Collection[str]
    successions: list[Succession]
    kept: dict[Path, Proof]

    @property
    def receipts(self) -> list[Receipt]:
        return [receipt for proof in self.kept.values() for receipt in proof.receipts]

    @property
    def events(self) -> dict[str, Event]:
        return {hash: event for proof in self.kept.values() for hash, event in proof.events.items()}

    @property
    def own_keys(self) -> list[str]:
        return [*self.signers, *(key for proof in self.kept.values() for key in proof.player_keys)]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a record, a tournament's bundle, or a proof file")
    record_files.add_key_argument(parser)
    parser.add_argument("--keys", type=Path, metavar="FILE", help="the host's changes of key, from /api/v1/keys")
    parser.add_argument(
        "--receipt", type=Path, action="append", default=[], metavar="FILE", help="a player's receipts; may be repeated"
    )
    parser.add_argument(
        "--signer",
        type=record_files.key_or_fingerprint,
        action="append",
        default=[],
        metavar="HEX",
        help="a player's key, repeated for each device; a move of theirs that none of them signed is a fault",
    )
    parser.add_argument(
        "--patience",
        type=_seconds,
        default=PATIENCE,
        metavar="SECONDS",
        help=f"how long a bundle's tournament log and pairings may take (default {PATIENCE:g})",
    )
    parser.epilog = "Exit status: 0 if sound, 1 if not, 2 if a file cannot be read, used or checked in full."


def run(arguments: argparse.Namespace) -> int:
    return check(arguments.file, arguments.key, arguments.receipt, arguments.keys, arguments.patience, arguments.signer)


def check(
    file: Path,
    key: str | None,
    receipt_files: Sequence[Path],
    keys: Path | None = None,
    patience: float = PATIENCE,
    signers: Collection[str] = (),
) -> int:
    kept = {path: record_files.kept_in(path) for path in receipt_files}
    successions = record_files.successions_in(keys) if keys else []
    given = _Given(key, signers, [*successions, *chain(*(proof.successions for proof in kept.values()))], kept)
    with reading(file, "a record or a bundle"), record_files.opened(file) as source:
        head, first, lines = split_proof(stream_lines(source, LARGEST_BUNDLE, LONGEST_LOG_LINE))
        with reading(file, "a bundle" if is_header(first) else "a record"):
            try:
                if not is_header(first):
                    return _check_record(file, source.from_the_start(), given)
                source.forget()
                return _check_bundle(file, chain(head, lines), given, patience)
            except KeyNotFound:
                raise Failure(f"no player in {file} has used a key given with --signer", UNREADABLE) from None


def _check_record(file: Path, record: bytes, given: _Given) -> int:
    verdict = verify(record, given.key, given.receipts, given.successions, given.signers)
    if not (signed := verdict.signatures):
        assert verdict.fault
        say(record_report.unsound(verdict.fault))
        if not given.successions and _by_another_key(record, given.receipts):
            say(OTHER_KEY)
        return 1
    given.kept[file] = verdict.proof
    for _, fault in _false_losses(verdict.lost, given):
        say(record_report.unsound(fault))
        return 1
    # A host could rewrite a match under a new id; receipts that check nothing must not seem to vouch for it.
    for path, proof in given.kept.items():
        keys = {receipt.key for receipt in proof.receipts if receipt.match == signed.seal.match}
        if proof.receipts and not keys & signed.host_keys:
            why = " that the key given has signed" if keys else f"; its first is for {proof.receipts[0].match}"
            raise Failure(f"{path} holds no receipt for match {signed.seal.match}{why}", UNREADABLE)
    say(*record_report.soundness(verdict, given.key, given.events, given.own_keys))
    return UNREADABLE if verdict.cannot_check else 0


def _by_another_key(record: bytes, receipts: Sequence[Receipt]) -> bool:
    if not receipts or not (alone := verify(record).signatures):
        return False
    return any(receipt.match == alone.seal.match and receipt.key not in alone.host_keys for receipt in receipts)


def _check_bundle(file: Path, lines: Iterator[dict[str, Any]], given: _Given, patience: float) -> int:
    report = check_bundle(lines, given.key, given.receipts, given.successions, patience, given.signers)
    if report.flaw and not report.cannot_check:
        say(bundle_report.unsound(report.flaw))
        return 1
    given.kept[file] = report.proof
    for loss, fault in _false_losses(report.lost, given):
        say(bundle_report.unsound(Flaw(fault.why, fault.seq, loss.receipt.match)))
        return 1
    answered = report.receipts | {loss.receipt for loss in report.lost}
    for path, proof in given.kept.items():
        if proof.receipts and answered.isdisjoint(proof.receipts):
            raise Failure(f"{path} holds no receipt that this host signed for a match of this tournament", UNREADABLE)
    say(*bundle_report.soundness(report, given.key, given.events, given.own_keys))
    return UNREADABLE if report.cannot_check else 0


def _false_losses(lost: Iterable[Loss], given: _Given) -> list[tuple[Loss, Fault]]:
    events = given.events
    return [(loss, fault) for loss in lost if (fault := disproved(loss, events.get(loss.receipt.hash)))]


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d{1,9}(\.\d{1,9})?", text):
        raise argparse.ArgumentTypeError("it is a number of seconds, such as 600")
    return float(text)
