"""What players write to each other, and how it is moderated."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from fairtable_api.common import Key, Player, RequestModel, Word
from fairtable_tournament_log.state import Role

LONGEST_MESSAGE = 500
SHORTEST_SILENCE, LONGEST_SILENCE = 60, 30 * 24 * 3600
LARGEST_ID = 10**15 - 1

RoomKind = Literal["table", "tournament", "line"]
Room = Annotated[
    str,
    Field(
        description="A match's id, a tournament's id, or `TOURNAMENT-ENTRANT` for an entrant's line to the director."
    ),
]


class NewChatMessage(RequestModel):
    text: str = Field(min_length=1, max_length=LONGEST_MESSAGE)
    key: Key | None = None


class ChatChanges(RequestModel):
    read: int | None = Field(None, ge=1, le=LARGEST_ID, description="The `id` of the last message that you have read.")
    muted: bool | None = None


class SwitchChanges(RequestModel):
    room: bool | None = None
    tables: bool | None = None


class NewSilence(RequestModel):
    seconds: int = Field(ge=SHORTEST_SILENCE, le=LONGEST_SILENCE)


class NewBlock(RequestModel):
    player: Word


class ChatMessage(BaseModel):
    id: int = Field(description="Rises within its room.")
    room: Room
    tournament: str | None
    at: int
    author: Player
    member: str = Field(description="The author's seat, entry or place on the staff. It outlasts a change of hands.")
    role: Role | None = Field(description="The author's office in the tournament, when they wrote it.")
    text: str


class Chat(BaseModel):
    room: Room
    kind: RoomKind
    messages: list[ChatMessage] = Field(description="The latest 100, oldest first.")
    earlier: bool = Field(description="There are more. Send the first one's `id` as `before`.")
    hidden: int = Field(description="How many messages are left out because you have blocked their authors.")
    unread: int
    member: str = Field(description="Yours. A message that has the same is your own.")
    muted: bool
    off: bool = Field(description="The staff have turned this chat off.")
    silenced_until: int | None
    may_write: bool
    may_moderate: bool


class CaseChat(BaseModel):
    messages: list[ChatMessage] = Field(description="Oldest first.")


class DirectorLine(BaseModel):
    room: Room
    entrant: int
    name: str
    at: int = Field(description="When it was last written in.")
    unread: int


class DirectorLines(BaseModel):
    lines: list[DirectorLine] = Field(description="The unread first, and then the latest.")


class ChatSwitches(BaseModel):
    room: bool = Field(description="Entrants may write in the tournament's room.")
    tables: bool = Field(description="Players may write at its tables.")


class ChatReport(BaseModel):
    room: Room
    kind: RoomKind
    tournament: str | None
    message: int
    at: int = Field(description="When the message was written.")
    author: Player
    text: str | None = Field(description="Null once its author has deleted it.")
    reporters: int


class Silence(BaseModel):
    player: Player
    until: int


class ChatModeration(BaseModel):
    tournament: str | None = Field(description="Null for the site.")
    switches: ChatSwitches | None = Field(description="The site has none.")
    reports: list[ChatReport] = Field(description="The oldest 100 of those that wait.")
    waiting: int
    silences: list[Silence]


class Blocks(BaseModel):
    players: list[Player]


class ChatData(BaseModel):
    messages: list[ChatMessage] = Field(description="Those that you wrote.")
    blocked: list[Player]
