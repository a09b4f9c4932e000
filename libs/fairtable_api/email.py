"""An account's email address."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field

from fairtable_api.common import RequestModel, Word, from_message
from fairtable_proto.v1 import email_pb2

WrittenAddress = Annotated[str, Field(min_length=1, max_length=320)]


class MailOffer(BaseModel):
    offered: bool = Field(description="Whether this site sends mail.")


class OwnEmail(MailOffer):
    address: str | None = Field(description="Confirmed.")
    refused: bool = Field(description="Its mail server has no such mailbox. Nothing is sent until you set it again.")
    unsubscribed: bool = Field(description="No notices come by mail. Mail about your password still does.")
    pending: str | None = Field(description="An address that waits to be confirmed.")
    pending_failed: bool = Field(description="The confirmation link could not be delivered.")
    pending_expires_at: int | None

    @classmethod
    def from_message(cls, message: email_pb2.OwnAddress) -> Self:
        return from_message(cls, message)


class NewEmail(RequestModel):
    address: WrittenAddress
    password: str
    language: Word | None = Field(None, description="Of your mail and pushes from now on, such as `ru`.")


class MailToken(RequestModel):
    token: str = Field(max_length=200, description="What follows the `#` in the link.")


class ConfirmedEmail(BaseModel):
    username: str


class Subscription(BaseModel):
    kind: Literal["notices", "invitations"] = Field(description="An account's notices, or directors' personal links.")
    subscribed: bool


class SubscriptionChange(RequestModel):
    subscribed: bool
