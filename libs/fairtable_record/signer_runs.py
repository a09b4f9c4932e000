"""Who signed what each player did. It reads only `signer`, so check the events' signatures first."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from fairtable_record.event import Event
from fairtable_record.player_signatures import SIGNED_TYPES


@dataclass(frozen=True, slots=True)
class SignerRun:
    """A player's consecutive events that one key signed, or that none did."""

    signer: str | None
    seq: int
    type: str
    """`seated`, `acted` or `resigned`."""
    move: int
    """How many moves the player had made with that first event: 0 for sitting down, and 1 for their first move."""
    last_seq: int
    last_type: str
    last_move: int


def is_players_own(event: Event) -> bool:
    """Whether the record says that a seat's player did this, rather than the clock, a director or the host."""
    return event.type == "seated" or (event.type in SIGNED_TYPES and event.data.get("by", "player") == "player")


def runs_with(before: SignerRun | None, event: Event) -> tuple[SignerRun, ...]:
    """What takes the place of a player's latest run after their next event: a longer one, or it and a new one."""
    signer, move = event.data.get("signer"), (before.last_move if before else 0) + (event.type == "acted")
    if before and before.signer == signer:
        return (SignerRun(signer, before.seq, before.type, before.move, event.seq, event.type, move),)
    run = SignerRun(signer, event.seq, event.type, move, event.seq, event.type, move)
    return (before, run) if before else (run,)


@dataclass(slots=True)
class PlayerSigning:
    """How one player signed in one match. A seat that changed hands has one of these for each holder."""

    seat: int
    player: str
    name: str
    runs: list[SignerRun] = field(default_factory=list)

    @property
    def keys(self) -> list[str]:
        """In the order of their first use."""
        return list(dict.fromkeys(run.signer for run in self.runs if run.signer))

    @property
    def unsigned(self) -> list[SignerRun]:
        return [run for run in self.runs if not run.signer]

    @property
    def key_changes(self) -> list[SignerRun]:
        """Each run whose key is not the one that they had last signed with."""
        signed = [run for run in self.runs if run.signer]
        return [run for before, run in pairwise(signed) if run.signer != before.signer]

    @property
    def signed_throughout(self) -> bool:
        """With one key."""
        return len(self.runs) == 1 and self.runs[0].signer is not None


class MatchSigning:
    """Takes a match's events one at a time. It needs no rules, and passes over what it cannot read."""

    def __init__(self) -> None:
        self._by_player: dict[tuple[int, str], PlayerSigning] = {}
        self._by_seat: dict[int, PlayerSigning] = {}

    @property
    def players(self) -> list[PlayerSigning]:
        """By seat, and then in the order in which they had it."""
        return sorted(self._by_player.values(), key=lambda signing: signing.seat)

    def add(self, event: Event) -> None:
        seat, player = event.data.get("seat"), event.data.get("player")
        if type(seat) is not int:
            return
        takes_seat = event.type == "seated" or (event.type == "reassigned" and seat in self._by_seat)
        if takes_seat and isinstance(player, str):
            signing = PlayerSigning(seat, player, str(event.data.get("name", "")))
            self._by_seat[seat] = self._by_player.setdefault((seat, player), signing)
        if is_players_own(event) and (holder := self._by_seat.get(seat)):
            holder.runs[-1:] = runs_with(holder.runs[-1] if holder.runs else None, event)


def signing_of(events: Iterable[Event]) -> list[PlayerSigning]:
    signing = MatchSigning()
    for event in events:
        signing.add(event)
    return signing.players
