"""Web Push to a player's browsers."""

from pydantic import BaseModel, Field

from fairtable_api.common import RequestModel

LONGEST_ENDPOINT = 2048


class PushKeys(RequestModel):
    p256dh: str = Field(max_length=128, description="An uncompressed P-256 point, in base64url.")
    auth: str = Field(max_length=128, description="16 bytes, in base64url.")


class NewPushSubscription(RequestModel):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint: str = Field(max_length=LONGEST_ENDPOINT)
    keys: PushKeys
    expirationTime: float | None = Field(None, description="Passed over.")


class PushSubscription(BaseModel):
    device: str = Field(description="Its id in `me/devices`.")
    browser: str | None
    system: str | None
    subscribed_at: int
    current: bool = Field(description="Whether it is that of the device that asks.")


class PushSubscriptions(BaseModel):
    key: str = Field(description="The site's `applicationServerKey`, in base64url.")
    subscriptions: list[PushSubscription] = Field(description="The oldest first.")


class ExportedSubscription(BaseModel):
    """Without the keys, with which a reader of the file could write to that browser."""

    device: str
    endpoint: str
    browser: str
    system: str
    subscribed_at: int
