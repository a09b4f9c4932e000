"""What organisers and entrants send."""

from typing import Annotated

from pydantic import Field

from fairtable_api.common import Key, RequestModel, Text, Word
from fairtable_tournament_log.state import Role

Number = Annotated[int, Field(ge=1, lt=2**31, description="An entrant's `number`.")]
SeedRating = Annotated[int, Field(ge=0, le=9999)]


class EntryRequest(RequestModel):
    link: Word | None = Field(None, description="The code of a personal link.")


class EntrantDetails(RequestModel):
    name: str = Field(max_length=200)
    rating: SeedRating | None = None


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
    despite_cases: bool | None = Field(None, description="Sign although cases wait for a ruling. The log says so.")


class NewAnnouncement(RequestModel):
    text: Text
    key: Key | None = None


class Appointment(RequestModel):
    username: Word
    role: Role
