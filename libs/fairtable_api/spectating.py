"""What a match's spectators fetch."""

from pydantic import BaseModel, Field

from fairtable_api.matches import Frame


class FramePage(BaseModel):
    frames: list[Frame]
    more: bool = Field(description="Ask again, after the last of these.")


class ViewerCount(BaseModel):
    viewers: int
