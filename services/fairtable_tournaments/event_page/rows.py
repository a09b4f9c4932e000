"""Where pages are stored."""

from typing import NamedTuple

from fairtable_api.tournaments.event_page import EventPage, PageSummary
from fairtable_domain.markup import excerpt_of
from fairtable_runtime.storage.event_store import EventStore
from fairtable_runtime.storage.recorder import ERASABLE, FILES
from fairtable_tournaments.event_page.content import EMPTY, summary_of

PAGES = ERASABLE + "pages"
"""By tournament, the page as it is sent."""
AUTHORS = ERASABLE + "page authors"
"""By tournament, who last saved each of its texts and its picture."""
WRITTEN = ERASABLE + "pages written"
"""`PLAYER TOURNAMENT`, for each of those authors."""
PICTURES = FILES + "page pictures"
"""By tournament."""
UPLOADS = ERASABLE + "page picture uploads"
"""By tournament, when its picture came, and its organiser."""


class PageInMemory(NamedTuple):
    """What summaries and links' previews need, so that they read no store."""

    summary: PageSummary | None = None
    excerpt: str = ""

    @classmethod
    def of(cls, page: EventPage) -> "PageInMemory":
        return cls(summary_of(page), excerpt_of(page.formatted.description))


async def read_page(store: EventStore, tournament: str) -> EventPage:
    stored = await store.get(PAGES, tournament)
    return EventPage.model_validate_json(stored) if stored else EMPTY
