"""What the check of a bundle finds."""

from dataclasses import dataclass, field
from typing import NamedTuple

from fairtable_pairing.standings import Standing
from fairtable_record import Event, Receipt, Seal
from fairtable_record.keys import Restoration
from fairtable_record.restore_gaps import Loss
from fairtable_tournament_log.state import Tournament


class Flaw(Exception):
    """A fault and its place: a log event, an event of a `match`, or with neither the lines before the log."""

    def __init__(self, why: str, seq: int = 0, match: str | None = None) -> None:
        super().__init__(why)
        self.why, self.seq, self.match = why, seq, match


class NotRecomputed(NamedTuple):
    seq: int
    round: int
    algorithm: str


class Substituted(NamedTuple):
    """A round of a `dutch/1` tournament that was paired by the rules of `dutch/2`, and recomputed by them."""

    seq: int
    round: int


@dataclass(slots=True)
class Report:
    """With a `flaw`, the rest is only as far as the check came, and proves nothing."""

    flaw: Flaw | None = None
    tournament: Tournament | None = None
    seal: Seal | None = None
    standings: list[Standing] = field(default_factory=list)
    acts: list[Event] = field(default_factory=list)
    """Each log event that a person caused."""
    recomputed: int = 0
    not_recomputed: list[NotRecomputed] = field(default_factory=list)
    pairing_seconds: float = 0
    records: int = 0
    events: int = 0
    """Of the records."""
    stops: list[Event] = field(default_factory=list)
    """The first `paused` of each record that has one."""
    receipts: set[Receipt] = field(default_factory=set)
    """Those that were found in a record."""
    restores: list[Restoration] = field(default_factory=list)
    """Those that the host has declared, and that can have cost this tournament something."""
    lost: list[Loss] = field(default_factory=list)
    substituted: list[Substituted] = field(default_factory=list)
    host_withdrawals: list[Event] = field(default_factory=list)
    """Each entrant whom the host withdrew, saying that their account was banned or closed."""
