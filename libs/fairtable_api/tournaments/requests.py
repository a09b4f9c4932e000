"""What organisers and entrants send."""

from typing import Annotated, Any, Literal

from pydantic import Field

from fairtable_api.common import WEEK, Clock, Key, RequestModel, Text, Word

Format = Literal["swiss", "round_robin", "knockout", "double_knockout", "arena"]
Role = Literal["director", "arbiter", "commentator"]
Points = Annotated[float, Field(ge=0, le=100, description="To a hundredth.")]
Number = Annotated[int, Field(ge=1, lt=2**31, description="An entrant's `number`.")]
Rating = Annotated[int, Field(ge=0, le=9999)]


class Scoring(RequestModel):
    """What is left out keeps the game's default."""

    places: list[Annotated[list[Points], Field(min_length=2, max_length=4)]] | None = Field(
        None, max_length=3, description="A row for each size of table, such as [[5, 1], [5, 3, 1]]. Ties split them."
    )
    forfeit_win: Points | None = None
    bye: Points | None = None
    requested_bye: Points | None = None
    no_show: Points | None = None


class Terms(RequestModel):
    """What is left out keeps its default, or the value that it has."""

    name: str | None = Field(None, max_length=200)
    format: Format | None = Field(None, description="Default `swiss`. Races have no round robin or double knockout.")
    options: dict[str, Any] | None = Field(None, description="The game's table options, such as `mode`.")
    clock: Clock | None = Field(None, description="Default 5+3, or 60 s a decision in a game with no bank.")
    rounds: int | None = Field(None, ge=1, le=30, description="Of a Swiss. Default 5.")
    cycles: int | None = Field(None, ge=1, le=2, description="Of a round robin. Default 1.")
    best_of: int | None = Field(None, ge=1, le=9, description="Games in each tie of a knockout of duels. Default 1.")
    duration: float | None = Field(None, ge=1, le=24 * 3600, description="Of an arena, in seconds. Default 3,600.")
    starts_at: int | None = Field(None, ge=0, lt=2**43, description="Absent or 0: when a director starts it.")
    entry: Literal["open", "invite"] | None = Field(None, description="`invite`: only by a personal link.")
    check_in: bool | None = Field(None, description="Only those who have checked in are paired. Default false.")
    late_entry: bool | None = Field(None, description="Into a running Swiss or arena. Default true.")
    byes: int | None = Field(None, ge=0, le=30, description="How many a player may ask for in a Swiss. Default 1.")
    pacing: Literal["automatic", "manual"] | None = Field(
        None, description="`manual`: a director pairs, reviews and publishes each round. An arena is automatic."
    )
    rest: float | None = Field(None, ge=0, le=WEEK, description="Seconds between rounds: default 30, in an arena 5.")
    seating: float | None = Field(None, ge=0.1, le=WEEK, description="Seconds to sit down or forfeit. Default 120.")
    scoring: Scoring | None = None
    spectator_delay: float | None = Field(None, ge=0, le=24 * 3600, description="Seconds.")
    private: bool | None = Field(None, description="Unlisted, and so are its matches.")
    bots: bool | None = Field(None, description="Whether bot accounts may enter. Default false.")
    commentary: bool | None = Field(
        None, description="Whether its commentators see every hand of a race's finished rounds. Default false."
    )


class NewTournament(Terms):
    name: str = Field(max_length=200)
    game: Word = Field(examples=["boop"])
    key: Key | None = None


class Entry(RequestModel):
    link: Word | None = Field(None, description="The code of a personal link.")


class Particulars(RequestModel):
    name: str = Field(max_length=200)
    rating: Rating | None = None


class Reason(RequestModel):
    why: Text


class Swap(RequestModel):
    """Two entrants of the draft change places. One may have the bye."""

    first: Number
    second: Number
    draft: int | None = Field(None, ge=1, lt=2**31, description="The draft's `seq`: refused if it has changed.")


class Publication(RequestModel):
    draft: int | None = Field(None, ge=1, lt=2**31, description="The draft's `seq`: refused if it has changed.")


class SignOff(RequestModel):
    despite_cases: bool | None = Field(None, description="Sign although cases wait for a ruling. The minutes say so.")


class Announcement(RequestModel):
    text: Text
    key: Key | None = None


class Appointment(RequestModel):
    username: Word
    role: Role
