"""What the check of a bundle finds."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from fairtable_pairing.standings import Standing
from fairtable_record import CannotCheck, Event, Proof, Receipt, Seal
from fairtable_record.acts_in_name import ActsInName
from fairtable_record.keys import Restoration
from fairtable_record.restore_gaps import Loss
from fairtable_tournament_log.state import Tournament


class Flaw(Exception):
    """A fault and its place: a log event, an event of a `match`, or with neither the lines before the log."""

    def __init__(self, why: str, seq: int = 0, match: str | None = None) -> None:
        super().__init__(why)
        self.why, self.seq, self.match = why, seq, match


class Unchecked(Flaw):
    """No fault of the bundle. It is a `Flaw` so that a program which looks only for those does not pass it."""

    def __init__(self, unknown: CannotCheck, match: str | None = None) -> None:
        super().__init__(unknown.why, unknown.seq, match)
        self.unknown = unknown


class NotRecomputed(NamedTuple):
    seq: int
    round: int
    algorithm: str


class Substituted(NamedTuple):
    """A round of a `dutch/1` tournament that was paired by the rules of `dutch/2`, and recomputed by them."""

    seq: int
    round: int


SeedDoubt = Literal["no_commitment", "no_nonce", "not_revealed"]


@dataclass(slots=True)
class SeedStatus:
    """Each `paired` is counted once, as in `Report.recomputed`."""

    proved: int = 0
    hosts_word: int = 0
    why: SeedDoubt | None = None
    """Why some are the host's word."""
    nonces: int = 0
    after_reopening: list[int] = field(default_factory=list)
    """The rounds that were first paired under a later secret than the first."""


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
    """Those that were found in a record, or in the log."""
    restores: list[Restoration] = field(default_factory=list)
    """Those that the host has declared, and that can have cost this tournament something."""
    lost: list[Loss] = field(default_factory=list)
    substituted: list[Substituted] = field(default_factory=list)
    seeds: SeedStatus = field(default_factory=SeedStatus)
    host_withdrawals: list[Event] = field(default_factory=list)
    """Each entrant whom the host withdrew, saying that their account was banned or closed."""
    shuffles: int = 0
    entrants: dict[int | str, ActsInName] = field(default_factory=dict)
    """By number; or by a player's id, where the log does not say whose game it was."""
    house_bots: set[int | str] = field(default_factory=set)
    host_keys: set[str] = field(default_factory=set)
    """The seal's key, and those linked to it."""
    proof: Proof = field(default_factory=Proof)
    """Empty unless the file was a proof file."""

    @property
    def cannot_check(self) -> bool:
        """Whether chains, seals, receipts and signatures hold, but `flaw` names what this release does not know."""
        return isinstance(self.flaw, Unchecked)
