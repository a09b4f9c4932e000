"""What a page holds, and how a change leaves it."""

from collections.abc import Mapping

from fairtable_api.tournaments.event_page import EventPage, FormattedTexts, PagePicture, PageSummary, PageTexts
from fairtable_domain.display_names import tidy_text
from fairtable_domain.markup import tree_of
from fairtable_files.characters import is_blank
from fairtable_proto.v1 import pages_pb2 as pb
from fairtable_tournaments.views import as_json, tag_of

NO_TEXTS = PageTexts(**dict.fromkeys(PageTexts.model_fields, ""))


def texts_in(message: pb.PageTexts) -> dict[str, str]:
    return {field.name: "" if is_blank(text) else tidy_text(text.expandtabs(4)) for field, text in message.ListFields()}


def formatted(texts: PageTexts) -> FormattedTexts:
    return FormattedTexts(**{part: tree_of(getattr(texts, part), part) for part in FormattedTexts.model_fields})


def page_of(texts: PageTexts, picture: PagePicture | None = None) -> EventPage:
    """It formats the texts, which can take a fifth of a second."""
    return EventPage(
        revision=tag_of(as_json(texts)),
        texts=texts,
        formatted=formatted(texts),
        picture=picture and picture.model_copy(update={"alt": texts.picture_alt}),
        removed_at=None,
    )


def picture_of(tournament: str, picture: pb.Picture) -> PagePicture:
    path = f"/api/v1/tournaments/{tournament}/page/picture?v={tag_of(picture.jpeg)}"
    return PagePicture(path=path, width=picture.width, height=picture.height, alt="")


def with_changes(texts: PageTexts, changes: Mapping[str, str]) -> PageTexts:
    return texts.model_copy(update=changes)


def summary_of(page: EventPage) -> PageSummary | None:
    """None if there is nothing to show."""
    if page.picture or any(nodes for _, nodes in page.formatted):
        return PageSummary(tag=tag_of(as_json(page)), picture=page.picture)
    return None


EMPTY = page_of(NO_TEXTS)
