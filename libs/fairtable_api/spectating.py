"""What a match's spectators fetch."""

from pydantic import BaseModel, Field

from fairtable_api.matches import Frame


class Frames(BaseModel):
    frames: list[Frame]
    more: bool = Field(description="RequestModel again, after the last of these.")


class Viewers(BaseModel):
    viewers: int
