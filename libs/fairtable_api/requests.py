"""The bodies that people send about accounts and matches."""

from typing import Annotated, Any

from pydantic import Field

from fairtable_api.common import WEEK, Clock, Key, RequestModel, Word

Look = Annotated[str, Field(pattern="^[a-z0-9-]{0,32}$", description="How it is drawn. It changes no rule.")]
ActionText = Annotated[str, Field(max_length=300, description="In the game's notation.", examples=["kc3"])]


class Admission(RequestModel):
    cookie: bool | None = Field(None, description="Put the token in a cookie, and leave it out of the answer.")


class NewGuest(Admission):
    name: str


class Credentials(Admission):
    username: str
    password: str = Field(repr=False)


class NewPassword(RequestModel):
    old: str = Field(repr=False)
    new: str = Field(repr=False)


class Ban(RequestModel):
    why: str = Field(min_length=1, max_length=1000, description="The player is told it.")


class NewNames(RequestModel):
    """What is left out stays as it is."""

    name: str | None = None
    username: str | None = None


class Closing(RequestModel):
    password: str = Field(repr=False, description="Empty for a guest.")


class NewMatch(RequestModel):
    game: Word = Field(examples=["boop"])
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


class Sitting(RequestModel):
    nonce: str = Field(max_length=64, description="Random text: your share in every shuffle.")
    seat: int | None = Field(None, ge=0, lt=64)
    commitment: str | None = Field(None, min_length=1, max_length=64, description="The one that you were shown.")
    look: Look | None = None


class Action(RequestModel):
    step: int = Field(ge=0, lt=2**53, description="The decision that it answers.")
    action: ActionText
    key: Key


class Trial(RequestModel):
    action: ActionText


class QueueEntry(RequestModel):
    game: Word
    mode: Word | None = None
    bots: bool | None = Field(None, description="The unrated queue that admits bot accounts. A bot joins no other.")
    clock: Clock | None = None
