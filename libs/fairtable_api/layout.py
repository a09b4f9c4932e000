"""A view in common parts, as `fairtable_rules.layout_json` writes it. What is empty or false is left out."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from fairtable_rules.layout import Colour

Label = Annotated[str, Field(description="A key of the game's messages, or else plain text.")]
Seat = Annotated[int | None, Field(description="Whose it is.")]


class _Item(BaseModel):
    label: Label = ""
    click: str = Field("", description="The piece of an action's text that a click on it stands for.")
    marked: bool = Field(False, description="It stands out, as the last move does.")


class LayoutCell(_Item):
    seat: int | None = Field(None, description="Whose piece stands here. The label is written on the piece.")


class LayoutCard(_Item):
    seat: Seat = None
    colour: Colour | None = None
    face_down: bool = False


class LayoutSpace(_Item):
    seats: list[int] = Field([], description="The owner of each piece that stands here.")


class LayoutCounter(_Item):
    value: Label
    seat: Seat = None


class _Part(BaseModel):
    label: Label = ""
    seat: Seat = None


class LayoutGrid(_Part):
    type: Literal["grid"]
    cells: list[list[LayoutCell | None]] = Field(description="Rows of one length, from the top. Null is a gap.")
    columns: list[str] = Field([], description="A label for each column.")
    rows: list[str] = Field([], description="A label for each row.")
    checkered: bool = Field(False, description="Every other cell is darker, and the top left one is light.")


class LayoutCards(_Part):
    type: Literal["cards"]
    cards: list[LayoutCard]
    stacked: bool = Field(False, description="Only the last card shows, with the number of cards.")


class LayoutTrack(_Part):
    type: Literal["track"]
    spaces: list[LayoutSpace] = Field(description="From the start to the finish.")


class LayoutCounters(_Part):
    type: Literal["counters"]
    counters: list[LayoutCounter]


class LayoutText(_Part):
    type: Literal["text"]
    values: dict[str, Label] = Field({}, description="What replaces each `{name}` in the label or its message.")


Layout = Annotated[
    list[LayoutGrid | LayoutCards | LayoutTrack | LayoutCounters | LayoutText] | None,
    Field(description="`view` in common parts, from top to bottom. Present only if the game describes it so."),
]
