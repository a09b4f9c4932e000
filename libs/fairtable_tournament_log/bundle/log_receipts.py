"""Holds the log to the receipts that its entrants were given."""

from collections.abc import Sequence

from fairtable_record import Event, Receipt
from fairtable_record.keys import Restoration, Succession, linked_keys
from fairtable_record.restore_gaps import loss_of
from fairtable_tournament_log.bundle.report import Flaw, Report


class LogReceipts:
    def __init__(self, tournament: object, receipts: Sequence[Receipt]) -> None:
        self._receipts = sorted({r for r in receipts if r.match == tournament}, key=lambda receipt: receipt.seq)
        self._events: dict[int, Event | None] = dict.fromkeys(receipt.seq for receipt in self._receipts)

    def note(self, event: Event) -> None:
        if event.seq in self._events:
            self._events[event.seq] = event

    def check(self, report: Report, key: str, known: Sequence[Succession]) -> None:
        """Only those count that the host which sealed the log has signed."""
        host, restores = linked_keys(key, known), [link for link in known if isinstance(link, Restoration)]
        for receipt in (receipt for receipt in self._receipts if receipt.key in host):
            event = self._events[receipt.seq]
            if event and event.hash == receipt.hash:
                report.receipts.add(receipt)
                continue
            # What stands in its place must have been written after the backup.
            possible = [(0, r) for r in restores if r.at >= report.acts[0].at and not (event and event.at < r.since)]
            if not (loss := loss_of(receipt, possible, known)):
                what = "another history: this event or an earlier one was changed" if event else "an event left out"
                raise Flaw(f"key {receipt.key} signed an entrant's receipt for {what}", receipt.seq)
            report.lost.append(loss)
