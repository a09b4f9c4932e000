"""One pass over a record's lines, which keeps only what the verdict needs."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from fairtable_record.errors import Fault, Unsound, hex_bytes
from fairtable_record.event import Event
from fairtable_record.keys import Restoration
from fairtable_record.match import Match
from fairtable_record.referee import advance
from fairtable_record.shuffle import commitment_to, shuffled
from fairtable_record.signing import Receipt

Line = dict[str, Any]


class RecordScan:
    def __init__(
        self, lines: Iterable[Line], receipts: Sequence[Receipt], each: Callable[[Match], None] | None
    ) -> None:
        self.match: Match | None = None
        self.fault: Fault | None = None
        self.seal_line: Line | None = None
        self.saw_event = False
        self.receipts: list[Receipt] = []
        """Those for this match, in its order."""
        self.receipted: dict[int, str | None] = {}
        """The record's hash at each seq that has a receipt."""
        self.restores: list[tuple[int, Restoration]] = []
        """Each restore during play, after the last seq that its backup held."""
        self._offered, self._each = receipts, each
        self._deals: list[tuple[int, list[str]]] = []
        for line in lines:
            self._read_line(line)

    @property
    def sound_events(self) -> int:
        """How many events come before the first fault."""
        return self.fault.seq - 1 if self.fault else self.match.last.seq if self.match else 0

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
        self.match = advance(self.match, event)
        if event.seq == 1:
            own = {receipt for receipt in self._offered if receipt.match == event.match}
            self.receipts = sorted(own, key=lambda receipt: (receipt.seq, receipt.key))
            self.receipted = dict.fromkeys(receipt.seq for receipt in own)
        if event.seq in self.receipted:
            self.receipted[event.seq] = event.hash
        if (
            event.type == "rekeyed"
            and not self.match.result
            and isinstance(s := self.match.successions[-1], Restoration)
        ):
            self.restores.append((event.seq - 1, s))
        if event.type == "shuffled":
            self._deals.append((event.seq, event.data["cards"]))
        if self._each:
            self._each(self.match)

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
