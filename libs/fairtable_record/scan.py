"""One pass over a record's lines, which keeps only what the verdict needs."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from fairtable_record.acts_in_name import ActsInName, Place
from fairtable_record.errors import CannotCheck, Fault, Unknown, Unsound, hex_bytes
from fairtable_record.event import Event
from fairtable_record.keys import Restoration, Succession, successions_with
from fairtable_record.match import Match
from fairtable_record.player_signatures import check_signature
from fairtable_record.referee import advance, check_link
from fairtable_record.rulings import DECISIVE
from fairtable_record.shuffle import commitment_to, shuffled
from fairtable_record.signer_runs import MatchSigning, is_players_own
from fairtable_record.signing import Receipt

Line = dict[str, Any]


class RecordScan:
    """From an event that it does not know, it leaves the rules aside, and follows the chain and the signatures."""

    def __init__(
        self, lines: Iterable[Line], receipts: Sequence[Receipt], each: Callable[[Match], None] | None
    ) -> None:
        self.match: Match | None = None
        self.first: Event | None = None
        self.last: Event | None = None
        self.fault: Fault | None = None
        self.unknown: CannotCheck | None = None
        self.seal_line: Line | None = None
        self.saw_event = False
        self.receipts: list[Receipt] = []
        """Those for this match, in its order."""
        self.receipted: dict[int, Event | None] = {}
        """The record's event at each seq that has a receipt."""
        self.successions: tuple[Succession, ...] = ()
        self.restores: list[tuple[int, Restoration]] = []
        """Each restore during play, after the last seq that its backup held."""
        self.signing = MatchSigning()
        self.seats: dict[int, ActsInName] = {}
        self._offered, self._each = receipts, each
        self._deals: list[tuple[int, list[str]]] = []
        self._hashes: set[str] = set()
        self._ended = False
        for line in lines:
            self._read_line(line)

    @property
    def sound_events(self) -> int:
        """How many events come before the first fault."""
        return self.fault.seq - 1 if self.fault else self.last.seq if self.last else 0

    def seat_of(self, event: Event) -> ActsInName | None:
        seat = event.data.get("seat")
        return self.seats.get(seat) if type(seat) is int else None

    def _read_line(self, line: Line) -> None:
        if self.seal_line is not None and not self.fault:
            self.fault = Fault(self.sound_events + 1, "this line is no event, and only the last line may be a seal")
        if "prev" not in line:
            self.seal_line = line
            return
        self.saw_event = True
        if not self.fault:
            try:
                self._follow(Event.checked(line))
            except Unsound as error:
                self.fault = Fault(self.sound_events + 1, str(error))
        # Even past a fault: a stacked deck is named where it was dealt, which may be earlier.
        if self._deals and self.match and line.get("type") == "revealed":
            self._check_deals(self.match, line.get("data"))

    def _follow(self, event: Event) -> None:
        if self.unknown and self.last:
            check_link(self.last, event)
            check_signature(event.match, event.type, event.data, self._hashes)
        else:
            self._follow_the_rules(event)
        if event.type == "rekeyed":
            self.successions = successions_with(self.successions, event.data)
            if not self._ended and isinstance(latest := self.successions[-1], Restoration):
                self.restores.append((event.seq - 1, latest))
        if event.seq == 1:
            own = {receipt for receipt in self._offered if receipt.match == event.match}
            self.receipts = sorted(own, key=lambda receipt: (receipt.seq, receipt.key))
            self.first, self.receipted = event, dict.fromkeys(receipt.seq for receipt in own)
        if event.seq in self.receipted:
            self.receipted[event.seq] = event
        self.last, self._ended = event, self._ended or event.type == "ended"
        self._hashes.add(event.hash)
        self.signing.add(event)
        self._note_for_its_seat(event)

    def _follow_the_rules(self, event: Event) -> None:
        try:
            self.match = advance(self.match, event)
        except Unknown as error:
            self.unknown = error.at(event.seq)
            return
        if event.type == "shuffled":
            self._deals.append((event.seq, event.data["cards"]))
        if event.type == "ended" and event.data["reason"] == "forfeit":
            for seat in (number for number, taken in enumerate(self.match.seats) if not taken):
                self.seats.setdefault(seat, ActsInName(f"Seat {seat}")).impose("absent", Place(event.match, event.seq))
        if self._each:
            self._each(self.match)

    def _note_for_its_seat(self, event: Event) -> None:
        seat = event.data.get("seat")
        if type(seat) is int and is_players_own(event) and seat not in self.seats:
            self.seats[seat] = ActsInName(str(event.data.get("name", f"Seat {seat}")))
        if acts := self.seat_of(event):
            acts.note(event)
        if event.type == "ruled" and not self.unknown and event.data["kind"] in DECISIVE:
            for acts in self.seats.values():
                acts.impose("rulings", Place(event.match, event.seq))

    def _check_deals(self, match: Match, revealed: object) -> None:
        try:
            secret = bytes.fromhex(hex_bytes(revealed if isinstance(revealed, dict) else {}, "secret", 32))
        except Unsound:
            return
        if commitment_to(secret) != match.terms.commitment:
            return
        deals, self._deals = self._deals, []
        for number, (seq, cards) in enumerate(deals):
            if cards != shuffled(secret, match.id, match.nonces, number, cards):
                self.fault = Fault(seq, "the deck is stacked: the secret and the nonces give another order")
                return
