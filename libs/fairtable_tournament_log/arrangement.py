"""A round's dates, and what a board's two players have done to agree on a time."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from fairtable_record import Event

MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000
OFFER_LASTS = 10 * MINUTE
"""An offer to play now can be accepted for this long."""
LEAST_SEATING = 15 * MINUTE
"""To sit down at an agreed table. Its players are not gathered in a hall."""

Default = Literal["forfeit", "director"]
"""For a game that is unplayed at its deadline: whoever tried wins by forfeit, or it waits for a director."""


class RoundDates(NamedTuple):
    """Either time may be 0."""

    starts_at: int = 0
    deadline: int = 0
    set_at: int = 0
    seq: int = 0
    """Of the log event that last changed them."""


class Proposal(NamedTuple):
    seq: int
    """Of its log event, by which it is accepted or withdrawn."""
    entrant: int
    time: int
    now: bool
    """It is an offer to play at once, made at `time`."""

    @property
    def open_until(self) -> int:
        return self.time + OFFER_LASTS * self.now


@dataclass(slots=True)
class Arrangement:
    seq: int
    """Of the log event from which the board waits for a time."""
    since: int
    proposal: Proposal | None = None
    """The one that waits for an answer."""
    agreed: Proposal | None = None
    """It stays while another time is only proposed, and once its table has opened."""
    steps: list[Event] = field(default_factory=list)
    offered: Counter[int] = field(default_factory=Counter)
    """By entrant: the times that they proposed or accepted, and did not take back."""
    came: Counter[int] = field(default_factory=Counter)
    """By entrant: how often they sat down, and the game did not take place."""
    missed: Counter[int] = field(default_factory=Counter)
    proposals: Counter[int] = field(default_factory=Counter)
    """By entrant, since the board was last given time."""
    extended_to: int = 0
    overdue_at: int = 0
    """When the host found it unplayed after its deadline. The director's time to decide runs from then."""
    defaulted: bool = False
