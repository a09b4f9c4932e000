"""The shapes of answers, for the OpenAPI schema. A test holds real answers to them."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from fairtable_api.common import Clock, Player

Status = Literal["seating", "playing", "paused", "over", "abandoned"]
Role = Literal["admin", "arbiter", "organiser"]


class Problem(BaseModel):
    type: str
    title: str
    status: int
    code: str = Field(description="Stable: match on this.")
    detail: str
    reason: str | None = Field(None, description="A finer code, where there is one.")
    params: dict[str, str] | None = Field(None, description="The values that `detail` mentions.")


class Member(Player):
    username: str | None = Field(description="Null for a guest.")
    roles: list[Role]
    bot: bool


class Me(Member):
    temporary_password: bool = Field(description="An admin reset their password, and they have not changed it yet.")


class Admitted(Me):
    token: str | None = Field(description="Null if it was put in a cookie.")


class Guest(Admitted):
    username: None


class Session(BaseModel):
    player: Me | None


class Profile(Member):
    banned: bool
    closed: bool = Field(description="A closed account has no username, and is named `Closed account`.")
    since: int
    owner: Player | None = Field(description="Of a bot account.")


class PastMatch(BaseModel):
    id: str
    game: str
    players: list[Player]
    places: list[int] | None
    reason: str
    ended_at: int
    private: bool
    rating_change: int | None = Field(description="Null if it does not count, or is not public yet.")


class PastMatches(BaseModel):
    matches: list[PastMatch]
    next: str | None = Field(description="Send it as `before` for the next page.")


class Roles(BaseModel):
    roles: list[Role]


class Rating(BaseModel):
    rating: int = Field(description="From 0 to 9999. A newcomer starts from 1500.")
    deviation: int = Field(description="How unsure it is, on the same scale.")
    games: int
    provisional: bool


class RatingPoint(BaseModel):
    at: int
    match: str | None = Field(description="Null for someone else's private match.")
    rating: int
    change: int


class GameRating(Rating):
    game: str
    history: list[RatingPoint] = Field(description="The latest points, the oldest first.")


class Ratings(BaseModel):
    ratings: list[GameRating]


class Leader(Player, Rating):
    rank: int


class Leaderboard(BaseModel):
    leaders: list[Leader]
    next: str | None = Field(description="Send it as `after` for the next page.")


class HostKey(BaseModel):
    key: str = Field(description="Ed25519, in hex.")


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


class OpenedMatch(BaseModel):
    id: str
    commitment: str | None


class Rematch(BaseModel):
    id: str | None = Field(description="Null if nobody has asked.")


class Event(BaseModel):
    match: str
    seq: int
    at: int
    type: str
    data: dict[str, Any]
    salt: str
    prev: str
    hash: str


class Receipt(BaseModel):
    match: str
    seq: int
    hash: str
    key: str
    signature: str


class Acknowledged(BaseModel):
    event: Event
    receipt: Receipt


class Seated(Acknowledged):
    seat: int


class Acted(Acknowledged):
    action: str = Field(description="In canonical form.")


class Preview(BaseModel):
    step: int
    action: str | None = Field(description="In canonical form if it is whole.")
    view: dict[str, Any]
    effects: list[dict[str, Any]]


class Table(BaseModel):
    id: str
    game: str
    status: Status
    options: dict[str, Any]
    clock: Clock | None
    private: bool
    rated: bool
    tournament: str | None
    round: int | None
    spectator_delay: float
    players: list[Player | None]
    bots: list[bool] = Field(description="By seat.")
    reserved: list[str | None] | None


class ListedTable(Table):
    created_at: int
    creator: Player | None


class Tables(BaseModel):
    matches: list[ListedTable]


class Ruling(BaseModel):
    kind: str = Field(description="A ruling's, or `look`: the arbiter saw a seat's hidden view.")
    by: str = Field(description="The arbiter's name.")
    why: str
    seats: list[int] | None = Field(description="Who was given time, or whose view was seen.")


class Frame(Table):
    type: Literal["frame"]
    seq: int
    hash: str
    at: int = Field(description="The moment that `clocks` were read, in milliseconds since 1970.")
    cause: str = Field(description="The type of the event at `seq`.")
    rules: str
    commitment: str | None
    creator: str | None
    seating_deadline: int | None
    look: str | None
    looks: list[str | None] = Field(description="By seat.")
    step: int
    to_act: list[int]
    you: int | None
    legal: list[str]
    view: dict[str, Any]
    effects: list[dict[str, Any]]
    clocks: list[int] | None = Field(description="Milliseconds left, by seat.")
    places: list[int] | None
    reason: str | None
    next: str | None = Field(description="The match that those who turned up were given instead.")
    ruling: Ruling | None = Field(description="Set if the event at `seq` is one.")
    complete: bool = Field(description="The record is ready.")


class Fault(BaseModel):
    seq: int
    why: str


class Replay(BaseModel):
    frames: list[Frame] = Field(description="One for each event that holds, with every hand shown.")
    sound: bool
    fault: Fault | None
    key: str | None = Field(description="The key that sealed a sound record. Compare it with the host's.")


class Ticket(BaseModel):
    status: Literal["none", "waiting", "matched", "missed"]
    game: str | None
    mode: str | None
    clock: Clock | None
    bots: bool
    since: int | None
    waiting: int = Field(description="How many wait in this queue.")
    match: str | None = Field(description="Where a seat is held: sit down to pass the ready check.")
