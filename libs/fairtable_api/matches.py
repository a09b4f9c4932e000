"""Opening, playing, watching and replaying one match."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from fairtable_api.common import WEEK, Amount, Clock, Key, Player, RequestModel, Word
from fairtable_api.layout import Layout

Status = Literal["seating", "playing", "paused", "over", "abandoned"]
RematchStatus = Literal["none", "offered", "playing", "played", "declined", "withdrawn", "expired"]


Look = Annotated[str, Field(pattern="^[a-z0-9-]{0,32}$", description="How it is drawn. It changes no rule.")]


ActionText = Annotated[str, Field(max_length=300, description="In the game's notation.")]


class NewMatch(RequestModel):
    game: Word = Field(description="Its name in `GET games`.")
    seats: int = Field(ge=1, le=64, examples=[2])
    options: dict[str, Any] | None = Field(None, description="The game's table options.")
    clock: Clock | None = None
    spectator_delay: float | None = Field(None, ge=0, le=24 * 3600, description="Seconds.")
    private: bool | None = Field(None, description="Unlisted: the match's id is the invitation.")
    reserved: list[Word | None] | None = Field(
        None, max_length=64, description="By seat: the id of the player it is held for, or null."
    )
    seating: float | None = Field(None, ge=0.1, le=WEEK, description="Seconds to wait for the table to fill.")
    look: Look | None = None
    key: Key | None = None


# The engine checks their form, since a retry gets the first answer whatever its signature.
Signer = Annotated[str | None, Field(max_length=256, description="Your Ed25519 public key, in lower-case hex.")]
Signature = Annotated[str | None, Field(max_length=256, description="By `signer`, in lower-case hex.")]
Seen = Annotated[str | None, Field(max_length=256, description="With a signature: the latest `hash` that you know.")]


class SeatRequest(RequestModel):
    nonce: str = Field(max_length=64, description="Random text: your share in every shuffle.")
    seat: int | None = Field(None, ge=0, lt=64)
    commitment: str | None = Field(None, min_length=1, max_length=64, description="The one that you were shown.")
    look: Look | None = None
    signer: Signer = None
    signature: Signature = None


class Action(RequestModel):
    step: int = Field(ge=0, lt=2**53, description="The decision that it answers.")
    action: ActionText
    key: Key
    signer: Signer = None
    signature: Signature = None
    seen: Seen = None


class Resignation(RequestModel):
    # Programs from before signatures could send any body, since none was read.
    model_config = ConfigDict(extra="ignore")

    signer: Signer = None
    signature: Signature = None
    seen: Seen = None


class ActionToPreview(RequestModel):
    action: ActionText


class OpenedMatch(BaseModel):
    id: str
    commitment: str | None


class Rematch(BaseModel):
    id: str | None = Field(description="Its table. `GET` gives null unless it is on offer or being played.")
    status: RematchStatus = Field(description="Of the latest offer.")
    table: str | None = Field(description="The latest offer's table, whatever became of it.")
    by: str | None = Field(description="The id of the player who made that offer.")
    accepted: bool = Field(description="Whether you have sat down.")
    seconds_left: float | None = Field(description="To sit down, while it is `offered`.")
    may_offer: bool = Field(description="Whether you can make a new offer.")


class RecordEvent(BaseModel):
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


class Acknowledgement(BaseModel):
    event: RecordEvent
    receipt: Receipt


class Seated(Acknowledgement):
    seat: int


class Acted(Acknowledgement):
    action: str = Field(description="In canonical form.")


class Preview(BaseModel):
    step: int
    action: str | None = Field(description="In canonical form if it is whole.")
    view: dict[str, Any]
    effects: list[dict[str, Any]]
    layout: Layout = None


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
    spectator_delay: Amount
    players: list[Player | None]
    bots: list[bool] = Field(description="By seat.")
    reserved: list[str | None] | None


class FrameRuling(BaseModel):
    kind: str = Field(description="A ruling's, or `look`: the arbiter saw a seat's hidden view.")
    by: str = Field(description="The arbiter's name.")
    arbiter: Player | None = Field(None, description="Null if the host ruled.")
    why: str
    seats: list[int] | None = Field(description="Who was given time, or whose view was seen.")
    places: list[int] | None = Field(None, description="For `result`: what it was set to, by seat.")
    seconds: Amount | None = Field(None, description="For `add_time`.")


class FrameClosure(BaseModel):
    reason: str = Field(description="`unpublished`, `result_entered`, `withdrawn`, `corrected` or `missed`.")
    why: str = Field(description="The director's words. They may be empty.")


class SignerRun(BaseModel):
    """Consecutive things done for your seat that one key signed, or that none did. The clock's are not counted."""

    signer: str | None = Field(description="A public key, or null if they were not signed.")
    seq: int = Field(description="Of the first of them.")
    type: Literal["seated", "acted", "resigned"]
    move: int = Field(description="The seat's moves so far: 0 at sitting down, and 1 at its first move.")
    last_seq: int
    last_type: Literal["seated", "acted", "resigned"]
    last_move: int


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
    signers: list[SignerRun] | None = Field(
        None, description="Present only with `you`: who signed what was done for your seat. The latest 16, in order."
    )
    legal: list[str]
    view: dict[str, Any]
    effects: list[dict[str, Any]]
    layout: Layout = None
    clocks: list[int] | None = Field(description="Milliseconds left, by seat.")
    places: list[int] | None
    reason: str | None
    next: str | None = Field(description="The match that those who turned up were given instead.")
    ruling: FrameRuling | None = Field(description="Set if the event at `seq` is one.")
    complete: bool = Field(description="The record is ready.")
    closed: FrameClosure | None = Field(None, description="Present only once its tournament has taken the match back.")
    unplayed: str | None = Field(
        None, description="Present only if the record says why the table was closed before it filled, such as `banned`."
    )
    removal: str | None = Field(
        None,
        description="Present only if the latest resignation was made for its player: why, such as `disqualified`. "
        "It is `idle` if the host annulled the game because nobody moved, and `closed_by_admin` if an admin did.",
    )


class ReservedSeats(BaseModel):
    players: list[Player | None] = Field(description="By seat. Null if it is held for no known player.")
    tournament: str | None = Field(description="If set, the names are those that they have in it.")


class FramePage(BaseModel):
    frames: list[Frame]
    more: bool = Field(description="Ask again, after the last of these.")


class ViewerCount(BaseModel):
    viewers: int


class Fault(BaseModel):
    seq: int
    why: str


class Replay(BaseModel):
    frames: list[Frame] = Field(description="One for each event that holds, with every hand shown.")
    sound: bool
    cannot_check: bool = Field(
        description="The chain and the signatures hold, but `fault` names a game, version or event that is not known."
    )
    fault: Fault | None
    key: str | None = Field(description="The key that sealed a sound record. Compare it with the host's.")
