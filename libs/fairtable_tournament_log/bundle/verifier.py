"""Checks a bundle from end to end, in one pass, trusting nothing in it."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import IO

from fairtable_record import CannotCheck, Event, Proof, Receipt, Seal, UnreadableFile, Unsound
from fairtable_record.acts_in_name import first_move_by_others
from fairtable_record.errors import Unknown, quoted
from fairtable_record.keys import MAX_SUCCESSIONS, Restoration, Succession, linked_keys, trusted_keys
from fairtable_record.proof import split_proof
from fairtable_record.reading import stream_lines
from fairtable_record.referee import check_link
from fairtable_record.verifier import check_lines
from fairtable_tournament_log import cuts, reducer
from fairtable_tournament_log.bundle.cross_check import CrossCheck
from fairtable_tournament_log.bundle.entrants_acts import EntrantsActs
from fairtable_tournament_log.bundle.expected_matches import ExpectedMatches
from fairtable_tournament_log.bundle.format import (
    FORMATS,
    LARGEST_BUNDLE,
    LARGEST_LOG,
    LONGEST_LOG_LINE,
    MOST_EVENTS_A_RECORD,
    Line,
    is_header,
)
from fairtable_tournament_log.bundle.log_receipts import LogReceipts
from fairtable_tournament_log.bundle.recompute import Recomputer
from fairtable_tournament_log.bundle.report import Flaw, Report, Unchecked

PATIENCE = 120.0
"""Seconds of processor time for the log. A short line can ask for a costly pairing, again and again."""


def verify_bundle(
    file: IO[bytes],
    key: str | None = None,
    receipts: Sequence[Receipt] = (),
    successions: Sequence[Succession] = (),
    patience: float = PATIENCE,
    signers: Collection[str] = (),
) -> Report:
    """Raises `UnreadableFile` if it is no bundle, nor a proof file with one, or is beyond a limit.

    `key` and `signers` are as in `fairtable_record.verify`.
    """
    lines = stream_lines(file, LARGEST_BUNDLE, LONGEST_LOG_LINE)
    return check_bundle(lines, key, receipts, successions, patience, signers)


def check_bundle(
    lines: Iterator[Line],
    key: str | None,
    receipts: Sequence[Receipt],
    successions: Sequence[Succession],
    patience: float,
    signers: Collection[str] = (),
) -> Report:
    kept, header, lines = split_proof(lines)
    if not is_header(next(lines)):
        raise UnreadableFile("it does not begin with a bundle's header")
    report = Report(proof=(proof := Proof.read(kept)))
    check = _BundleCheck(header, report, [*receipts, *proof.receipts], [*successions, *proof.successions])
    try:
        check.log(lines, key, time.process_time() + patience)
        check.records(lines)
        check.against_the_reader(None if key else proof, signers)
        check.close()
    except Flaw as flaw:
        report.flaw = flaw
    # A later format may be laid out otherwise. Only a log that names what is new in it is held to this one.
    if (type(header["bundle"]) is not int or header["bundle"] not in FORMATS) and not check.unknown_in_log:
        raise UnreadableFile(f"format {quoted(header['bundle'])} is not known; a newer fairtable may read it")
    return report


class _BundleCheck:
    """From a log event that it does not know, it follows only the log's chain, and checks each record by itself."""

    def __init__(self, header: Line, report: Report, receipts: list[Receipt], known: list[Succession]) -> None:
        self._header, self._report, self._receipts, self._known = header, report, receipts, known
        self._log_receipts, self._entrants = LogReceipts(header.get("tournament"), receipts), EntrantsActs(report)
        self._expected: ExpectedMatches | None = None
        self._unknown_in_record: Unchecked | None = None
        self.unknown_in_log: Unchecked | None = None

    def log(self, lines: Iterator[Line], key: str | None, until: float) -> None:
        report = self._report
        last, seal_line = self._log_events(chain([_first_log_line(self._header, lines, self._known)], lines), until)
        try:
            report.seal = seal = _sealed(last, seal_line)
            if key is not None and seal.key not in trusted_keys(key, [seal.key], self._known):
                raise Unsound(f"the seal was made with key {seal.key}, not with the key given")
            if not self.unknown_in_log and report.tournament and not report.tournament.at_rest:
                raise Unsound("the log stops before play is over")
        except Unsound as error:
            raise Flaw(str(error), last.seq) from None
        format, version = self._header["bundle"], report.tournament and report.tournament.rules_version
        if not self.unknown_in_log and format != version:
            raise Flaw(f"the header gives format {format}, but the log is of version {version}")
        report.host_keys = linked_keys(seal.key, self._known)
        declared = {s.new: s for s in self._known if isinstance(s, Restoration)}.values()
        report.restores = [s for s in declared if report.acts[0].at <= s.at <= last.at]
        self._log_receipts.check(report, seal.key, self._known)
        self._entrants.close_log({receipt.hash for receipt in report.receipts})

    def records(self, lines: Iterator[Line]) -> None:
        """Each must be sealed by the host that sealed the log."""
        report, by_match, seen = self._report, defaultdict(list), set[str]()
        assert report.seal
        for receipt in set(self._receipts):
            by_match[receipt.match].append(receipt)
        place: tuple[int, str | None] = report.seal.seq, None
        for first in lines:
            if "prev" not in first:
                raise Flaw("a line that is no event follows the seal", *place)
            if (id := str(first.get("match"))) in seen:
                raise Flaw("its record stands twice", 1, id)
            seen.add(id)
            place = self._record(id, _record_lines(first, lines), report.seal.key, by_match.pop(id, [])), id
        for id, expected in self._expected.by_match.items() if self._expected and not self.unknown_in_log else ():
            if id not in seen:
                raise Flaw(f"the record of match {quoted(id)} is left out", expected.log_seq)

    def against_the_reader(self, proof: Proof | None, signers: Collection[str]) -> None:
        """A bundle that holds together may still not be by the host, or the player, whose key the reader has."""
        report = self._report
        assert report.seal
        try:
            if proof:
                proof.check_host(report.host_keys, bool(report.receipts))
        except Unsound as error:
            raise Flaw(str(error), report.seal.seq) from None
        if signers and (found := first_move_by_others(report.entrants.values(), signers)):
            place, why = found
            raise Flaw(why, place.seq, place.match)

    def close(self) -> None:
        if unknown := self.unknown_in_log or self._unknown_in_record:
            raise unknown
        if (tournament := self._report.tournament) and tournament.started_at:
            self._report.standings = cuts.event_standings(tournament.sheets)

    def _log_events(self, lines: Iterator[Line], until: float) -> tuple[Event, Line | None]:
        """Gives the last event, and the line after it."""
        seq, size, id = 1, 0, self._header.get("tournament")
        try:
            recomputer = self._created(last := Event.checked(next(lines)))
            if last.match != id:
                raise Unsound(f"the log is of {quoted(last.match)}, but the header names {quoted(id)}")
            for line in lines:
                if "prev" not in line:
                    return last, line
                seq += 1
                event = Event.checked(line)
                if (size := size + len(event.line())) > LARGEST_LOG:
                    raise UnreadableFile(f"its log is larger than {LARGEST_LOG >> 20} MiB")
                if time.process_time() > until:
                    raise UnreadableFile(
                        f"the time allowed for its log ran out at log event {seq}; give more --patience"
                    )
                if recomputer and not self.unknown_in_log:
                    self._follow_the_rules(recomputer, event)
                else:
                    check_link(last, event)
                self._log_receipts.note(last := event)
                self._entrants.note_log_event(event)
        except Unsound as error:
            raise Flaw(str(error), seq) from None
        return last, None

    def _created(self, event: Event) -> Recomputer | None:
        self._report.acts.append(event)
        self._log_receipts.note(event)
        try:
            self._report.tournament = tournament = reducer.from_created(event)
        except Unknown as error:
            self.unknown_in_log = Unchecked(error.at(1))
            return None
        self._expected = ExpectedMatches(tournament)
        return Recomputer(tournament, self._report)

    def _follow_the_rules(self, recomputer: Recomputer, event: Event) -> None:
        assert self._expected
        try:
            recomputer.apply(event)
        except Unknown as error:
            self.unknown_in_log = Unchecked(error.at(event.seq))
            return
        self._expected.note(event)
        if event.data.get("by") is not None:
            self._report.acts.append(event)
        elif event.type == "withdrew":
            self._report.host_withdrawals.append(event)

    def _record(self, id: str, lines: Iterator[Line], key: str, held: list[Receipt]) -> int:
        """Gives the `seq` of its last event."""
        report, cross_check = self._report, None
        expected = self._expected.by_match.get(id) if self._expected else None
        if self._expected and not self.unknown_in_log:
            if not expected:
                raise Flaw("the log has no such match", 1, id)
            cross_check = CrossCheck(expected, self._expected)
        found = check_lines(lines, key, held, self._known, cross_check.check if cross_check else None)
        if not (signed := found.signatures):
            assert found.fault
            raise Flaw(found.fault.why, found.fault.seq, id)
        if isinstance(found.fault, CannotCheck):
            self._unknown_in_record = self._unknown_in_record or Unchecked(found.fault, id)
            if cross_check and cross_check.flaw:
                raise cross_check.flaw
        elif cross_check:
            cross_check.close(id)
            report.stops += [cross_check.stop] if cross_check.stop else []
        report.records, report.events = report.records + 1, report.events + signed.seal.seq
        report.shuffles += found.match.shuffles if found.match else 0
        report.receipts |= {r for r in held if r.key in report.host_keys} - {loss.receipt for loss in found.lost}
        report.lost += found.lost
        self._entrants.note_record(signed, expected)
        return signed.seal.seq


def _first_log_line(header: Line, lines: Iterator[Line], successions: list[Succession]) -> Line:
    if unsigned := header.keys() - {"bundle", "tournament"}:
        raise Flaw(f"the header holds {quoted(min(unsigned))}, which no signature covers")
    for number, line in enumerate(lines, 1):
        if "prev" in line:
            return line
        if number > MAX_SUCCESSIONS:
            raise UnreadableFile(f"it has more than {MAX_SUCCESSIONS} key successions")
        try:
            successions.append(Succession.checked(line))
        except Unsound as error:
            raise Flaw(f"line {number} after the header is no log event, nor a key succession: {error}") from None
    raise Flaw("no log follows the header: the bundle is cut short", 1)


def _sealed(last: Event, line: Line | None) -> Seal:
    if line is None:
        raise Unsound("no seal follows the last log event: the bundle is cut short")
    seal = Seal.checked(line)
    if (seal.match, seal.seq, seal.hash) != (last.match, last.seq, last.hash):
        raise Unsound(f"the seal is for another last log event (seq {seal.seq}) than this one")
    if seal.at < last.at:
        raise Unsound("the seal is older than the last log event")
    return seal


def _record_lines(first: Line, lines: Iterator[Line]) -> Iterator[Line]:
    """Up to and with its seal."""
    for number, line in enumerate(chain([first], lines)):
        if number > MOST_EVENTS_A_RECORD:
            raise UnreadableFile(f"one of its records has more than {MOST_EVENTS_A_RECORD} events")
        yield line
        if "prev" not in line:
            return
