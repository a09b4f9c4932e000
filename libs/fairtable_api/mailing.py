"""A director mails the personal links to a roster's addresses."""

from typing import Literal

from pydantic import BaseModel, Field

from fairtable_api.common import RequestModel, Word
from fairtable_api.email import WrittenAddress

MailingStatus = Literal[
    "no_address", "invalid", "unsent", "queued", "sent", "renewed", "failed", "refused", "opted_out"
]


class MailingRow(BaseModel):
    number: int
    name: str
    address: str | None
    status: MailingStatus = Field(
        description="`sent`: the mail server took it. `renewed`: the link has changed since. `refused`: there is no "
        "such mailbox. `opted_out`: its owner wants no mail from directors."
    )
    sent_at: int | None
    opened: bool = Field(description="Whether their newest link has been opened.")
    due: bool = Field(description="Whether sending to all includes them.")


class MailPreview(BaseModel):
    subject: str
    text: str


class Mailing(BaseModel):
    rows: list[MailingRow] = Field(description="Each entrant who has a personal link. None once play is over.")
    may_send: bool = Field(description="Whether you have a confirmed address of your own.")
    left_today: int = Field(description="How many more mails the limits allow.")
    preview: MailPreview


class EntrantEmail(RequestModel):
    address: WrittenAddress | None = Field(None, description="Null erases it.")


class MailLinks(RequestModel):
    language: Word = Field("en", description="Of the mail.")
