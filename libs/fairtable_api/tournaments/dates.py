"""Rounds with dates, and games whose players agree on a time. Times are in milliseconds since 1970."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from fairtable_api.common import Amount, RequestModel, Text
from fairtable_tournament_log.arrangement import Default
from fairtable_tournament_log.events.dates import LATEST_TIME, LONGEST_GRACE, MOST_DATED_ROUNDS

Time = Annotated[int, Field(ge=1, lt=LATEST_TIME, description="Milliseconds since 1970.")]
StepType = Literal[
    "time_proposed",
    "time_accepted",
    "time_withdrawn",
    "table_called",
    "time_lapsed",
    "time_missed",
    "extended",
    "overdue",
    "defaulted",
]
_DEFAULT = (
    "For a game that is unplayed at its deadline. With `forfeit`, whoever came to more agreed times wins, or else the"
    " only one who proposed or accepted a time. Otherwise both lose, or in a bracket the higher seed goes on."
    " With `director`, the game waits for a director."
)
_GRACE = "Seconds that a director has after a deadline, before the default applies."


class NewRoundDates(RequestModel):
    """With neither time, the round loses its dates."""

    round: int = Field(ge=1, le=MOST_DATED_ROUNDS)
    starts_at: Time | None = None
    deadline: Time | None = None


class DateChanges(RequestModel):
    """What is left out stays as it is."""

    rounds: list[NewRoundDates] = Field([], max_length=MOST_DATED_ROUNDS)
    default: Default | None = Field(None, description=f"{_DEFAULT} At first it is `forfeit`.")
    grace: Amount | None = Field(None, ge=0, le=LONGEST_GRACE // 1000, description=f"{_GRACE} At first it is a day.")
    why: Text | None = None


class NewProposal(RequestModel):
    time: Time | None = Field(None, description="Leave it out to offer to play now.")


class Extension(RequestModel):
    deadline: Time
    why: Text | None = None


class NewCalendarAddress(RequestModel):
    renew: bool = Field(description="Whether an address that you have stops working, and a new one takes its place.")


class RoundDates(BaseModel):
    round: int
    starts_at: int | None = Field(description="It is not published before this.")
    deadline: int | None = Field(description="With one, a live game's players agree on when to play it.")


class Dates(BaseModel):
    rounds: list[RoundDates]
    default: Default = Field(description=_DEFAULT)
    grace: Amount = Field(description=_GRACE)


class BoardTime(BaseModel):
    """What anyone may know of when a board is played."""

    agreed: int | None
    deadline: int | None = Field(description="Its round's, unless it was given more time.")
    overdue: bool = Field(description="It was unplayed at its deadline, and waits for a director or the default.")
    defaulted: bool = Field(description="Its result is the default's.")


class Proposal(BaseModel):
    id: int = Field(description="By which it is accepted or withdrawn.")
    entrant: int = Field(description="Who made it.")
    time: int
    now: bool = Field(description="It is an offer to play at once, made at `time`.")
    open_until: int = Field(description="It can be accepted until then.")


class Effort(BaseModel):
    """What one of the players has done to get the game played."""

    number: int
    name: str
    offered: int = Field(description="Times that they proposed or accepted, and did not take back.")
    came: int = Field(description="Agreed times at which they waited in vain.")
    missed: int
    default_place: int | None = Field(description="What the default would give them now: 1, or null for a loss.")


class Step(BaseModel):
    seq: int
    at: int
    type: StepType
    entrant: int | None = Field(description="The player who did it.")
    time: int | None = Field(description="The time that it is about, or the new deadline. Null for playing at once.")
    came: list[int] = Field(description="For `time_missed`.")


class Arrangement(BaseModel):
    """How a board's players are agreeing on a time. It is for them, the directors and the arbiters."""

    round: int
    board: int
    status: Literal["open", "agreed", "playing", "overdue", "over"]
    match: str | None
    seats: list[Effort]
    proposal: Proposal | None = Field(description="The one that waits for an answer.")
    agreed: Proposal | None = Field(description="It stands until another is accepted, or a player withdraws it.")
    deadline: int | None
    default_at: int | None = Field(
        description="When the default applies. Null while the game would wait for a director."
    )
    steps: list[Step] = Field(description="The latest 50, oldest first.")


class Arrangements(BaseModel):
    arrangements: list[Arrangement]


class CalendarAddress(BaseModel):
    path: str | None = Field(description="Of your calendar feed on this site, if you have one. Keep it private.")
