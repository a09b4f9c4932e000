"""Web Push, and which notices come by which way."""

from collections.abc import Mapping
from urllib.parse import quote

from fairtable_client import schema
from fairtable_client.connection import Connection


class Push:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def subscriptions(self) -> schema.PushSubscriptions:
        """With the site's key, which a subscription is made with."""
        return await self._connection.typed(schema.PushSubscriptions, "GET", "me/push")

    async def subscribe(self, endpoint: str, p256dh: str, auth: str) -> None:
        """Our token has one subscription, which ends when the token does."""
        await self._connection.request(
            "PUT", "me/push", {"endpoint": endpoint, "keys": {"p256dh": p256dh, "auth": auth}}
        )

    async def unsubscribe(self, device: str) -> None:
        await self._connection.request("DELETE", f"me/push/{quote(device, safe='')}")

    async def send_test(self, device: str) -> None:
        """Raises a `Problem` unless the push service took it."""
        await self._connection.request("POST", f"me/push/{quote(device, safe='')}/test", waits=False)

    async def preferences(self) -> schema.NoticePreferences:
        return await self._connection.typed(schema.NoticePreferences, "GET", "me/notice-preferences")

    async def change_preferences(
        self,
        *,
        push: Mapping[str, bool] | None = None,
        email: Mapping[str, bool] | None = None,
        language: str | None = None,
        time_zone: str | None = None,
    ) -> schema.NoticePreferences:
        """`push` and `email` say which kinds of notice come that way. What is left out stays as it is."""
        body = {"push": dict(push or {}), "email": dict(email or {}), "language": language, "time_zone": time_zone}
        return await self._connection.typed(schema.NoticePreferences, "PATCH", "me/notice-preferences", body)
