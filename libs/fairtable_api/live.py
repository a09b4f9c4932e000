"""Where a player is wanted, and what else the live connection carries."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from fairtable_api.common import Player, RequestModel, Word
from fairtable_api.tournaments.responses import ByeKind
from fairtable_tournament_log.state import PauseReason

CallKind = Literal["table_ready", "your_turn", "missed", "cancelled", "paused", "case", "bye"]
"""The most urgent comes first."""
CaseNews = Literal["raised", "said", "ruled", "appealed"]


class Call(BaseModel):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    id: str = Field(description="The same for as long as it says the same thing.")
    kind: CallKind
    game: str
    match: str | None = Field(default=None, description="Null for a real board, and for news of a whole tournament.")
    tournament: str | None = None
    tournament_name: str | None = None
    round: int | None = None
    table: int | None = Field(default=None, description="The table's number in its tournament.")
    deadline: int | None = Field(default=None, description="When your seat is forfeited, or your clock runs out.")
    slow: bool = Field(default=False, description="It is to a slow game, so you need not come at once.")
    players: list[Player] = Field(
        default=[], description="Who invites you, whom you are playing, or who raised the case, which may be you."
    )
    case: str | None = None
    news: CaseNews | None = Field(default=None, description="What someone else last did in the case.")
    bye: ByeKind | None = None
    pause_reason: PauseReason | None = None
    why: str | None = Field(default=None, description="A director's words on a pause or a cancellation.")


class Calls(BaseModel):
    calls: list[Call] = Field(description="The most urgent comes first.")
    official: bool = Field(description="You hold an office of the site or of an open tournament, so cases may come.")


class MyCalls(Calls):
    player: str | None = Field(description="Whose they are. Null on a connection with no token that works.")
    name: str | None = Field(description="What that player is called now.")
    now: int = Field(description="The server's time.")


class Watch(RequestModel):
    """What to send besides the calls. It replaces the `watch` before it."""

    type: Literal["watch"]
    tournament: Word | None = None
    waiting_cases: bool = False
    chat: Word | None = None
    """A match's or a tournament's id."""


class AskTicket(RequestModel):
    type: Literal["ticket"]


LiveRequest: TypeAdapter[Watch | AskTicket] = TypeAdapter(Annotated[Watch | AskTicket, Field(discriminator="type")])
