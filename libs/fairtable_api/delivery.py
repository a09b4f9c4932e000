"""How a player wants to hear of their notices."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from fairtable_api.common import RequestModel, Word
from fairtable_api.inbox import NoticeKind

Way = Literal["push", "email"]
Choices = Annotated[dict[NoticeKind, bool], Field(description="Whether each kind of notice comes this way.")]


class NoticePreferences(BaseModel):
    push: Choices
    email: Choices
    language: str | None = Field(description="Of pushes and mail, such as `ru`. Until it is set, they are in English.")
    time_zone: str | None = Field(description="Such as `Europe/Berlin`. Until it is set, their times are in UTC.")


class PreferenceChanges(RequestModel):
    """What is left out stays as it is."""

    push: Choices = Field(default={})
    email: Choices = Field(default={})
    language: Word | None = None
    time_zone: Word | None = None
