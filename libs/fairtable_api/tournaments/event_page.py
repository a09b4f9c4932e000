"""An event's page: what its directors say of it. None of it is in the tournament's log."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from fairtable_api.common import RequestModel, Word
from fairtable_proto.v1 import pages_pb2 as pb

LONGEST_TEXTS = {"description": 8000, "prizes": 1000, "schedule": 1000, "contact": 300, "picture_alt": 200}
NodeType = Literal[
    "paragraph",
    "heading",
    "bullet_list",
    "ordered_list",
    "list_item",
    "blockquote",
    "rule",
    "text",
    "break",
    "strong",
    "emphasis",
    "strikethrough",
    "code",
    "link",
]


def _is_empty(value: Any) -> bool:
    return value is None or value == []


class TextChanges(RequestModel):
    """All but `picture_alt` are Markdown, with no HTML or images. One that is left out stays, and `""` erases it."""

    description: str | None = Field(None, max_length=LONGEST_TEXTS["description"])
    prizes: str | None = Field(None, max_length=LONGEST_TEXTS["prizes"])
    schedule: str | None = Field(
        None, max_length=LONGEST_TEXTS["schedule"], description="Shown beside the tournament's own times."
    )
    contact: str | None = Field(None, max_length=LONGEST_TEXTS["contact"])
    picture_alt: str | None = Field(
        None, max_length=LONGEST_TEXTS["picture_alt"], description="For those who cannot see the picture."
    )

    def message(self) -> pb.PageTexts:
        return pb.PageTexts(**self.model_dump(exclude_none=True, exclude={"revision"}))


class PageChanges(TextChanges):
    revision: Word | None = Field(None, description="The one that you edited. If it is not the latest, 409 `stale`.")


class PageTexts(BaseModel):
    description: str
    prizes: str
    schedule: str
    contact: str
    picture_alt: str


class TextNode(BaseModel):
    """A piece of formatted text. Show one of an unknown `type` as its `text` or its `children`."""

    type: NodeType
    text: str | None = Field(
        default=None, exclude_if=_is_empty, description="Of `text` and `code`. It is never markup."
    )
    href: str | None = Field(default=None, exclude_if=_is_empty, description="Of a `link`: http, https or mailto.")
    start: int | None = Field(default=None, exclude_if=_is_empty, description="Of an `ordered_list`, unless it is 1.")
    children: list["TextNode"] = Field(default=[], exclude_if=_is_empty)


class FormattedTexts(BaseModel):
    description: list[TextNode]
    prizes: list[TextNode]
    schedule: list[TextNode]
    contact: list[TextNode]


class PagePicture(BaseModel):
    path: str = Field(description="Of a JPEG on this site. It changes with the picture.")
    width: int
    height: int
    alt: str


class PageSummary(BaseModel):
    tag: str = Field(description="Changes whenever the page does. Fetch the page only then.")
    picture: PagePicture | None


class EventPage(BaseModel):
    revision: str = Field(description="Changes with the `texts`.")
    texts: PageTexts = Field(description="As they were typed.")
    formatted: FormattedTexts
    picture: PagePicture | None
    removed_at: int | None = Field(description="When an admin removed the page, until a director writes it again.")
