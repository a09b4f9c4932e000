"""Checks a bundle from end to end, in one pass, trusting nothing in it."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import IO

from fairtable_pairing.standings import standings
from fairtable_record import Event, Receipt, Seal, UnreadableFile, Unsound
from fairtable_record.errors import quoted
from fairtable_record.keys import MAX_SUCCESSIONS, Restoration, Succession, linked_keys
from fairtable_record.reading import stream_lines
from fairtable_record.verifier import check_lines
from fairtable_tournament_log import reducer
from fairtable_tournament_log.bundle.cross_check import CrossCheck
from fairtable_tournament_log.bundle.expected_matches import ExpectedMatches
from fairtable_tournament_log.bundle.format import (
    FORMATS,
    LARGEST_BUNDLE,
    LARGEST_LOG,
    MOST_EVENTS_A_RECORD,
    Line,
    is_header,
)
from fairtable_tournament_log.bundle.recompute import Recomputer
from fairtable_tournament_log.bundle.report import Flaw, Report
from fairtable_tournament_log.state import Tournament

PATIENCE = 120.0
"""Seconds of processor time for the log. A short line can ask for a costly pairing, again and again."""


def verify_bundle(
    file: IO[bytes],
    key: str | None = None,
    receipts: Sequence[Receipt] = (),
    successions: Sequence[Succession] = (),
    patience: float = PATIENCE,
) -> Report:
    """Raises `UnreadableFile` if it is no bundle, or is beyond a limit."""
    return check_bundle(stream_lines(file, LARGEST_BUNDLE), key, receipts, successions, patience)


def check_bundle(
    lines: Iterator[Line],
    key: str | None,
    receipts: Sequence[Receipt],
    successions: Sequence[Succession],
    patience: float,
) -> Report:
    report, known = Report(), list(successions)
    try:
        head, first = _head(lines, known)
        expected_matches, seal_line = _log(
            chain([first], lines), head.get("tournament"), report, time.process_time() + patience
        )
        report.tournament = tournament = expected_matches.tournament
        try:
            report.seal = _sealed(tournament, seal_line, None if key is None else linked_keys(key, known))
        except Unsound as error:
            raise Flaw(str(error), tournament.last.seq) from None
        if head["bundle"] != tournament.rules_version:
            raise Flaw(
                f"the header gives format {head['bundle']}, but the log is of version {tournament.rules_version}"
            )
        _records(lines, expected_matches, report, report.seal.key, receipts, known)
        declared = {s.new: s for s in known if isinstance(s, Restoration)}.values()
        report.restores = [s for s in declared if report.acts[0].at <= s.at <= tournament.last.at]
        report.standings = standings(tournament.sheet) if tournament.started_at else []
    except Flaw as flaw:
        report.flaw = flaw
    return report


def _head(lines: Iterator[Line], successions: list[Succession]) -> tuple[Line, Line]:
    """The header, and the first log event."""
    if not is_header(head := next(lines)):
        raise UnreadableFile("it does not begin with a bundle's header")
    if type(head["bundle"]) is not int or head["bundle"] not in FORMATS:
        raise UnreadableFile(f"format {quoted(head['bundle'])} is not known; a newer fairtable may read it")
    if unsigned := head.keys() - {"bundle", "tournament"}:
        raise Flaw(f"the header holds {quoted(min(unsigned))}, which no signature covers")
    for number, line in enumerate(lines, 1):
        if "prev" in line:
            return head, line
        if number > MAX_SUCCESSIONS:
            raise UnreadableFile(f"it has more than {MAX_SUCCESSIONS} key successions")
        try:
            successions.append(Succession.checked(line))
        except Unsound as error:
            raise Flaw(f"line {number} after the header is no log event, nor a key succession: {error}") from None
    raise Flaw("no log follows the header: the bundle is cut short", 1)


def _log(lines: Iterator[Line], id: object, report: Report, until: float) -> tuple[ExpectedMatches, Line | None]:
    seq, size = 1, 0
    try:
        tournament = reducer.from_created(created := Event.checked(next(lines)))
        if tournament.id != id:
            raise Unsound(f"the log is of {quoted(tournament.id)}, but the header names {quoted(id)}")
        recomputer, expected_matches = Recomputer(tournament, report), ExpectedMatches(tournament)
        report.acts.append(created)
        for line in lines:
            if "prev" not in line:
                return expected_matches, line
            seq += 1
            event = Event.checked(line)
            if (size := size + len(event.line())) > LARGEST_LOG:
                raise UnreadableFile(f"its log is larger than {LARGEST_LOG >> 20} MiB")
            if time.process_time() > until:
                raise UnreadableFile(f"the time allowed for its log ran out at log event {seq}; give more --patience")
            recomputer.apply(event)
            expected_matches.note(event)
            if event.data.get("by") is not None:
                report.acts.append(event)
            elif event.type == "withdrew":
                report.host_withdrawals.append(event)
    except Unsound as error:
        raise Flaw(str(error), seq) from None
    return expected_matches, None


def _sealed(tournament: Tournament, line: Line | None, trusted: set[str] | None) -> Seal:
    if line is None:
        raise Unsound("no seal follows the last log event: the bundle is cut short")
    seal, last = Seal.checked(line), tournament.last
    if (seal.match, seal.seq, seal.hash) != (last.match, last.seq, last.hash):
        raise Unsound(f"the seal is for another last log event (seq {seal.seq}) than this one")
    if seal.at < last.at:
        raise Unsound("the seal is older than the last log event")
    if trusted is not None and seal.key not in trusted:
        raise Unsound(f"the seal was made with key {seal.key}, not with the key given")
    if not tournament.at_rest:
        raise Unsound("the log stops before play is over")
    return seal


def _records(
    lines: Iterator[Line],
    expected_matches: ExpectedMatches,
    report: Report,
    key: str,
    receipts: Sequence[Receipt],
    successions: list[Succession],
) -> None:
    """Each must be sealed by the host that sealed the log."""
    host, by_match = linked_keys(key, successions), defaultdict(list)
    for receipt in set(receipts):
        by_match[receipt.match].append(receipt)
    place: tuple[int, str | None] = expected_matches.tournament.last.seq, None
    for first in lines:
        if "prev" not in first:
            raise Flaw("a line that is no event follows the seal", *place)
        id = str(first.get("match"))
        if (expected := expected_matches.by_match.get(id)) is None or expected.found:
            raise Flaw("its record stands twice" if expected else "the log has no such match", 1, id)
        expected.found, cross_check, held = True, CrossCheck(expected, expected_matches), by_match.pop(id, [])
        found = check_lines(_record(first, lines), key, held, successions, cross_check.check)
        if found.fault:
            raise Flaw(found.fault.why, found.fault.seq, id)
        cross_check.close(id)
        assert found.seal
        report.records, report.events = report.records + 1, report.events + found.seal.seq
        place = found.seal.seq, id
        report.stops += [cross_check.stop] if cross_check.stop else []
        report.receipts |= {receipt for receipt in held if receipt.key in host} - {loss.receipt for loss in found.lost}
        report.lost += found.lost
    for id, expected in expected_matches.by_match.items():
        if not expected.found:
            raise Flaw(f"the record of match {quoted(id)} is left out", expected.log_seq)


def _record(first: Line, lines: Iterator[Line]) -> Iterator[Line]:
    """Up to and with its seal."""
    for number, line in enumerate(chain([first], lines)):
        if number > MOST_EVENTS_A_RECORD:
            raise UnreadableFile(f"one of its records has more than {MOST_EVENTS_A_RECORD} events")
        yield line
        if "prev" not in line:
            return
