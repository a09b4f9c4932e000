"""Checks a record from end to end, trusting nothing in it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field

from fairtable_record.acts_in_name import ActsInName, first_move_by_others
from fairtable_record.errors import CannotCheck, Fault, UnreadableFile, Unsound
from fairtable_record.event import Event
from fairtable_record.keys import Restoration, Succession, linked_keys, trusted_keys
from fairtable_record.match import Match
from fairtable_record.proof import Proof, split_proof
from fairtable_record.reading import json_lines
from fairtable_record.restore_gaps import Loss, loss_of
from fairtable_record.scan import Line, RecordScan
from fairtable_record.signer_runs import PlayerSigning, is_players_own
from fairtable_record.signing import Receipt, Seal


@dataclass(frozen=True, slots=True)
class Signatures:
    """Who signed what. That needs no rules, so a record that cannot be checked in full has them too."""

    seal: Seal
    host_keys: set[str]
    """The seal's key, and those linked to it."""
    players: list[PlayerSigning]
    seats: dict[int, ActsInName]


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
    signatures: Signatures | None = None
    proof: Proof = field(default_factory=Proof)
    """Empty unless the file was a proof file."""

    @property
    def sound(self) -> bool:
        """Not that nobody cheated: `statements_of` says what is proved."""
        return self.fault is None

    @property
    def cannot_check(self) -> bool:
        """Whether nothing is wrong, but `fault` names something that this release does not know."""
        return isinstance(self.fault, CannotCheck)


@dataclass(frozen=True, slots=True)
class Finding:
    """A verdict without the history."""

    match: Match | None
    """After the last event that could be followed."""
    seal: Seal | None
    fault: Fault | None
    receipts: int = 0
    lost: tuple[Loss, ...] = ()
    signatures: Signatures | None = None

    @property
    def sound(self) -> bool:
        return self.fault is None

    @property
    def cannot_check(self) -> bool:
        return isinstance(self.fault, CannotCheck)


def verify(
    record: bytes,
    key: str | None = None,
    receipts: Sequence[Receipt] = (),
    successions: Sequence[Succession] = (),
    signers: Collection[str] = (),
) -> Verdict:
    """Raises `UnreadableFile` if it is no record at all, nor a proof file with one. A key may be a fingerprint.

    Receipts for other matches are passed over. So are those that neither `key` nor a key linked to it signed:
    anyone can make such a one.

    `signers` are all the keys of a player. A move in that player's name that none of them signed is then a fault.
    It raises `KeyNotFound` if no player has used any.
    """
    head, _, lines = split_proof(json_lines(record))
    proof, history = Proof.read(head), list[Match]()
    scan = RecordScan(lines, [*receipts, *proof.receipts], history.append)
    found = _verdict_of(scan, key, [*successions, *proof.successions])
    if fault := _against_the_reader(found, None if key else proof, signers):
        found = Finding(found.match, None, fault)
    history = history[: scan.sound_events]
    return Verdict(history, found.seal, found.fault, found.receipts, found.lost, found.signatures, proof)


def check_lines(
    lines: Iterable[Line],
    key: str | None = None,
    receipts: Sequence[Receipt] = (),
    successions: Sequence[Succession] = (),
    each: Callable[[Match], None] | None = None,
) -> Finding:
    """As `verify`, for a bare record, in one pass that keeps no history. `each` gets the match after every event."""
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
    match, first, last = scan.match, scan.first, scan.last
    if first is None or last is None:
        return Finding(None, None, scan.fault)
    known = [*successions, *scan.successions]
    claimed = [(scan.seal_line or {}).get("key"), *(receipt.key for receipt in scan.receipts)]
    trusted = None if key is None else trusted_keys(key, claimed, known)
    held = [r for r in scan.receipts if trusted is None or r.key in trusted]
    if scan.fault:
        held = [receipt for receipt in held if receipt.seq <= scan.sound_events]
    # A table that was only asked for in the backup is opened afresh, under the same id.
    restores = [(0, s) for s in known if isinstance(s, Restoration) and s.at <= first.at] + scan.restores
    found = {r: event for r in held if (event := scan.receipted[r.seq]) and event.hash == r.hash}
    lost = {r: loss for r in held if r not in found and (loss := loss_of(r, restores, known))}
    if fault := _against_receipts(scan, [r for r in held if r not in lost]) or scan.fault:
        return Finding(match, None, fault)
    try:
        seal = _check_seal(last, scan.successions, scan.seal_line)
        _check_signer(seal, trusted, held, known)
        if match and not scan.unknown:
            _check_ending(match)
    except Unsound as error:
        return Finding(match, None, Fault(last.seq, str(error)))
    for event in found.values():
        if is_players_own(event) and event.data.get("signer") and (acts := scan.seat_of(event)):
            acts.receipted_keys.add(event.data["signer"])
    signed = Signatures(seal, linked_keys(seal.key, known), scan.signing.players, dict(sorted(scan.seats.items())))
    return Finding(match, None if scan.unknown else seal, scan.unknown, len(found), tuple(lost.values()), signed)


def _against_the_reader(found: Finding, proof: Proof | None, signers: Collection[str]) -> Fault | None:
    """A record that holds together may still not be by the host, or the player, whose key the reader has."""
    if not (signed := found.signatures):
        return None
    try:
        if proof:
            proof.check_host(signed.host_keys, found.receipts > 0)
    except Unsound as error:
        return Fault(signed.seal.seq, str(error))
    if signers and (unsigned := first_move_by_others(signed.seats.values(), signers)):
        place, why = unsigned
        return Fault(place.seq, why)
    return None


def _against_receipts(scan: RecordScan, receipts: list[Receipt]) -> Fault | None:
    for receipt in receipts:
        signer = f"key {receipt.key} signed a receipt"
        if (written := scan.receipted[receipt.seq]) is None:
            return Fault(receipt.seq, f"{signer} for this event, and the record leaves it out")
        if written.hash != receipt.hash:
            return Fault(receipt.seq, f"{signer} for another history: this event or an earlier one was changed")
    return None


def _check_seal(last: Event, successions: Sequence[Succession], line: Line | None) -> Seal:
    if line is None:
        raise Unsound("no seal follows the last event: the record is cut short")
    seal = Seal.checked(line)
    if (seal.match, seal.seq, seal.hash) != (last.match, last.seq, last.hash):
        raise Unsound(f"the seal is for another last event (seq {seal.seq}) than this one")
    if seal.at < last.at:
        raise Unsound("the seal is older than the last event")
    if successions and seal.key != successions[-1].new:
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
