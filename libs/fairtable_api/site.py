"""What a site says of itself, and the links that let people in."""

from pydantic import BaseModel, Field

from fairtable_api.common import RequestModel
from fairtable_api.tournaments.event_page import TextNode

LONGEST_SITE_TEXTS = {"contact": 300, "privacy": 8000}
LONGEST_SECRET, MOST_USES = 200, 1000


class SiteSummary(BaseModel):
    name: str | None = Field(description="Null until an admin names the site.")
    contact: list[TextNode] = Field(description="How to reach its admins. Empty if they have not said.")
    has_privacy: bool = Field(description="Whether `GET site` has a privacy notice.")
    guests_open: bool = Field(description="Whether anyone can become a guest.")
    signups_open: bool = Field(description="Whether anyone can open an account, with no invitation.")


class SiteTexts(BaseModel):
    contact: str
    privacy: str


class Site(SiteSummary):
    privacy: list[TextNode] = Field(description="The privacy notice. Empty if there is none.")
    texts: SiteTexts = Field(description="The Markdown, as it was written.")


class SiteChanges(RequestModel):
    """What is left out stays as it is, and `""` erases a text. `contact` and `privacy` are Markdown."""

    name: str | None = None
    contact: str | None = Field(None, max_length=LONGEST_SITE_TEXTS["contact"])
    privacy: str | None = Field(None, max_length=LONGEST_SITE_TEXTS["privacy"])
    guests_open: bool | None = None
    signups_open: bool | None = None


class NewSiteInvitation(RequestModel):
    label: str = Field("", description="Your note of whom it is for.")
    uses: int = Field(1, ge=1, le=MOST_USES, description="How many accounts it opens.")


class SiteInvitation(BaseModel):
    id: str
    label: str
    uses_left: int
    created_at: int
    expires_at: int


class IssuedSiteInvitation(SiteInvitation):
    path: str = Field(description="The link, as `/join#SECRET`. It is shown only here.")


class SiteInvitations(BaseModel):
    invitations: list[SiteInvitation] = Field(description="Those that work, the newest first.")


class InvitationSecret(RequestModel):
    secret: str = Field(max_length=LONGEST_SECRET, repr=False, description="What follows the link's `#`.")


class CheckedInvitation(BaseModel):
    admin: bool = Field(description="Whether it makes the site's first admin.")
    expires_at: int
