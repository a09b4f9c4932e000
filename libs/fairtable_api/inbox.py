"""A player's notices."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from fairtable_api.common import Player, RequestModel
from fairtable_api.live import CaseNews
from fairtable_api.tournaments.responses import ByeKind

NoticeKind = Literal[
    "table_ready",
    "bye",
    "qualified",
    "not_qualified",
    "play_off",
    "your_turn",
    "little_time",
    "event_starting",
    "event_cancelled",
    "next_evening",
    "series_stopped",
    "announcement",
    "page_removed",
    "entry",
    "approval_needed",
    "challenge",
    "case",
    "ruling",
    "round_opened",
    "time_proposed",
    "time_agreed",
    "game_soon",
    "time_needed",
    "deadline_soon",
    "deadline_passed",
    "dates_changed",
    "game_decided",
    "director_message",
    "chat_report",
    "silenced",
]

EntryNews = Literal["moved_up", "approved", "waiting", "pending", "declined", "started_without_you"]
NoticeState = Literal["current", "done", "stale"]
MOST_NOTICES = 100
"""In one inbox."""


class Notice(BaseModel):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    id: str = Field(description="Names its cause. A player gets one notice for each.")
    kind: NoticeKind
    at: int
    link: str = Field(description="The page to go to, as a path on this site.")
    game: str | None = None
    match: str | None = None
    tournament: str | None = None
    tournament_name: str | None = None
    round: int | None = None
    table: int | None = None
    case: str | None = None
    players: list[Player] = Field(default=[], description="Who challenges you, or whom you are playing.")
    time: int | None = Field(default=None, description="When the event or the game starts, or the time proposed.")
    deadline: int | None = Field(default=None, description="When your seat is forfeited, or your time runs out.")
    check_in: bool = Field(default=False, description="You must check in to play in the event that is starting.")
    bye: ByeKind | None = None
    entry: EntryNews | None = Field(default=None, description="What has become of your entry.")
    news: CaseNews | None = Field(default=None, description="What someone else did in the case.")
    text: str | None = Field(default=None, description="A director's words in an announcement or a decision.")


class InboxNotice(Notice):
    number: int = Field(description="Its place in your inbox. A newer notice has a higher one.")
    state: NoticeState = Field(description="`done`: you did what it asked. `stale`: it no longer holds.")
    read: bool


class InboxPage(BaseModel):
    notices: list[InboxNotice] = Field(description="The newest comes first.")
    unread: int = Field(description="How many notices of the whole inbox are current and unread.")
    next: int | None = Field(description="Send it as `before` for the next page. Null on the last.")


class InboxSummary(BaseModel):
    """What the live connection says of an inbox."""

    unread: int = Field(description="How many notices are current and unread.")
    newest: int = Field(description="The highest number among them, or 0.")
    until: int | None = Field(description="When the first of them goes stale, unless something else happens.")
    banner: list[InboxNotice] = Field(description="The newest few of them that no call tells of.")


class ReadNotices(RequestModel):
    ids: list[Annotated[str, Field(max_length=200)]] = Field(default=[], max_length=MOST_NOTICES)
    upto: int = Field(default=0, ge=0, lt=2**53, description="Also every notice whose `number` is no higher.")
