"""Games, listed tables and queues."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from fairtable_api.common import Clock, Player, RequestModel, Word
from fairtable_api.matches import Table

TicketStatus = Literal["none", "waiting", "matched", "missed"]


class QueueEntry(RequestModel):
    game: Word
    mode: Word | None = None
    bots: bool | None = Field(None, description="The unrated queue that admits bot accounts. A bot joins no other.")
    clock: Clock | None = None


class Game(BaseModel):
    game: str
    rules: str
    title: str
    seats: list[int]
    modes: dict[str, dict[str, Any]]
    chance: bool
    time_bank: bool


class Games(BaseModel):
    games: list[Game]


class ListedTable(Table):
    created_at: int
    creator: Player | None


class ListedTables(BaseModel):
    matches: list[ListedTable]


class Ticket(BaseModel):
    status: TicketStatus
    game: str | None
    mode: str | None
    clock: Clock | None
    bots: bool
    since: int | None
    waiting: int = Field(description="How many wait in this queue.")
    match: str | None = Field(description="Where a seat is held: sit down to pass the ready check.")
