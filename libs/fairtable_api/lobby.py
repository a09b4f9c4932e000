"""Listed tables and queues."""

from typing import Literal

from pydantic import BaseModel, Field

from fairtable_api.common import Clock, Player, RequestModel, Word
from fairtable_api.matches import Table

TicketStatus = Literal["none", "waiting", "matched", "missed"]


class QueueEntry(RequestModel):
    game: Word
    mode: Word | None = None
    bots: bool | None = Field(None, description="The unrated queue that admits bot accounts. A bot joins no other.")
    clock: Clock | None = None


class ListedTable(Table):
    created_at: int
    creator: Player | None
    deadlines: list[int | None] | None = Field(
        default=None,
        description="Only for a slow game of your own. By seat: when its time to sit down or to move runs out.",
    )


class ListedTables(BaseModel):
    matches: list[ListedTable]
    next: int | None = Field(description="The next page's `offset`, if there is one.")


class HeldBack(BaseModel):
    seconds: float = Field(description="Until a queue will pair you again.")
    why: Literal["missed", "left"] = Field(description="You did not sit down in time, or left once matched.")
    misses: int = Field(description="How many failed ready checks count against you.")


class Ticket(BaseModel):
    status: TicketStatus
    game: str | None
    mode: str | None
    clock: Clock | None
    bots: bool
    since: int | None
    waiting: int = Field(description="How many wait in this queue.")
    match: str | None = Field(description="Where a seat is held: sit down to pass the ready check.")
    held_back: HeldBack | None = Field(description="After a failed ready check. You may wait in a queue meanwhile.")
