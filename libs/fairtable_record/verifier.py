"""Checks a record from end to end, trusting nothing in it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from fairtable_record.errors import Fault, UnreadableFile, Unsound
from fairtable_record.keys import Restoration, Succession, linked_keys
from fairtable_record.match import Match
from fairtable_record.reading import json_lines
from fairtable_record.restore_gaps import Loss, loss_of
from fairtable_record.scan import Line, RecordScan
from fairtable_record.signing import Receipt, Seal


@dataclass(frozen=True, slots=True)
class Verdict:
    history: list[Match]
    """The match after each event, as far as the events hold."""
    seal: Seal | None
    fault: Fault | None
    receipts: int = 0
    """How many receipts were for this match, and were found in it."""
    lost: tuple[Loss, ...] = ()
    """Those that were not, but that a declared restore accounts for."""

    @property
    def sound(self) -> bool:
        return self.fault is None


@dataclass(frozen=True, slots=True)
class Finding:
    """A verdict without the history."""

    match: Match | None
    """After the last event that could be followed."""
    seal: Seal | None
    fault: Fault | None
    receipts: int = 0
    lost: tuple[Loss, ...] = ()

    @property
    def sound(self) -> bool:
        return self.fault is None


def verify(
    record: bytes, key: str | None = None, receipts: Sequence[Receipt] = (), successions: Sequence[Succession] = ()
) -> Verdict:
    """Raises `UnreadableFile` if it is no record at all.

    Receipts for other matches are passed over. So are those that neither `key` nor a key linked to it signed:
    anyone can make such a one.
    """
    history: list[Match] = []
    scan = RecordScan(json_lines(record), receipts, history.append)
    found = _verdict_of(scan, key, successions)
    return Verdict(history[: scan.sound_events], found.seal, found.fault, found.receipts, found.lost)


def check_lines(
    lines: Iterable[Line],
    key: str | None = None,
    receipts: Sequence[Receipt] = (),
    successions: Sequence[Succession] = (),
    each: Callable[[Match], None] | None = None,
) -> Finding:
    """As `verify`, in one pass that keeps no history. `each` is called with the match after every event."""
    return _verdict_of(RecordScan(lines, receipts, each), key, successions)


def read_receipts(content: bytes) -> list[Receipt]:
    """Each line is a receipt, or a whole answer that holds one."""
    receipts = []
    for number, line in enumerate(json_lines(content), 1):
        inner = line.get("receipt")
        try:
            receipts.append(Receipt.checked(inner if isinstance(inner, dict) else line))
        except Unsound as error:
            raise UnreadableFile(f"receipt {number}: {error}") from None
    return receipts


def _verdict_of(scan: RecordScan, key: str | None, successions: Sequence[Succession]) -> Finding:
    if not scan.saw_event:
        raise UnreadableFile("it holds no event of a match record")
    if (match := scan.match) is None:
        return Finding(None, None, scan.fault)
    known = [*successions, *match.successions]
    trusted = None if key is None else linked_keys(key, known)
    held = [r for r in scan.receipts if trusted is None or r.key in trusted]
    if scan.fault:
        held = [receipt for receipt in held if receipt.seq <= scan.sound_events]
    # A table that was only asked for in the backup is opened afresh, under the same id.
    restores = [(0, s) for s in known if isinstance(s, Restoration) and s.at <= match.created.at] + scan.restores
    lost = {r: loss for r in held if scan.receipted[r.seq] != r.hash and (loss := loss_of(r, restores, known))}
    if fault := _against_receipts(scan, [r for r in held if r not in lost]) or scan.fault:
        return Finding(match, None, fault)
    try:
        seal = _check_seal(match, scan.seal_line)
        _check_signer(seal, trusted, held, known)
        _check_ending(match)
    except Unsound as error:
        return Finding(match, None, Fault(match.last.seq, str(error)))
    return Finding(match, seal, None, len(held) - len(lost), tuple(lost.values()))


def _against_receipts(scan: RecordScan, receipts: list[Receipt]) -> Fault | None:
    for receipt in receipts:
        signer = f"key {receipt.key} signed a receipt"
        if (written := scan.receipted[receipt.seq]) is None:
            return Fault(receipt.seq, f"{signer} for this event, and the record leaves it out")
        if written != receipt.hash:
            return Fault(receipt.seq, f"{signer} for another history: this event or an earlier one was changed")
    return None


def _check_seal(match: Match, line: Line | None) -> Seal:
    if line is None:
        raise Unsound("no seal follows the last event: the record is cut short")
    seal = Seal.checked(line)
    if (seal.match, seal.seq, seal.hash) != (match.id, match.last.seq, match.last.hash):
        raise Unsound(f"the seal is for another last event (seq {seal.seq}) than this one")
    if seal.at < match.last.at:
        raise Unsound("the seal is older than the last event")
    if match.successions and seal.key != match.successions[-1].new:
        raise Unsound(f"the seal was made with key {seal.key}, not with the one that the record passes to")
    return seal


def _check_signer(seal: Seal, trusted: set[str] | None, receipts: list[Receipt], known: list[Succession]) -> None:
    if trusted is not None and seal.key not in trusted:
        raise Unsound(f"the seal was made with key {seal.key}, not with the key given")
    # Otherwise anyone could keep the receipted beginning, invent the rest, and seal it with a key of their own.
    host = linked_keys(seal.key, known)
    if other := next((receipt.key for receipt in receipts if receipt.key not in host), None):
        raise Unsound(f"the seal was made with key {seal.key}, but a receipt with key {other}")


def _check_ending(match: Match) -> None:
    if not match.result:
        raise Unsound("the match has no `ended`")
    if not match.complete:
        raise Unsound("the secret is not revealed, so the shuffles cannot be checked")
