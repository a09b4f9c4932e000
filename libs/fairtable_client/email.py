"""Our email address, and the links that come by mail."""

from typing import cast
from urllib.parse import quote

from fairtable_client import schema
from fairtable_client.connection import Connection


class Email:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def offered(self) -> bool:
        """Whether the site sends mail."""
        return (await self._connection.typed(schema.MailOffer, "GET", "email"))["offered"]

    async def get(self) -> schema.OwnEmail:
        return await self._connection.typed(schema.OwnEmail, "GET", "me/email")

    async def set(self, address: str, password: str, language: str | None = None) -> schema.OwnEmail:
        """Mails a link to the address, which is `pending` until that is confirmed."""
        return await self._change("PUT", "", {"address": address, "password": password, "language": language})

    async def resend(self) -> schema.OwnEmail:
        return await self._change("POST", "/resend")

    async def confirm(self, link: str) -> str:
        """Takes the link from the mail, and gives the account's username. It needs no token."""
        answer = await self._connection.json("POST", "email/confirm", {"token": link.rpartition("#")[2]})
        return str(answer["username"])

    async def remove(self, *, only_pending: bool = False) -> schema.OwnEmail:
        return await self._change("DELETE", "/pending" if only_pending else "")

    async def set_subscribed(self, subscribed: bool) -> schema.OwnEmail:
        """Turns all our notices by mail on or off."""
        return await self._change("PATCH", "", {"subscribed": subscribed})

    async def unsubscribe(self, link: str, *, undo: bool = False) -> schema.Subscription:
        """Takes the link from a mail. It needs no token."""
        path = f"email/subscriptions/{quote(link.rpartition('/')[2], safe='')}"
        return await self._connection.typed(schema.Subscription, "PUT", path, {"subscribed": undo})

    async def _change(self, method: str, path: str, body: dict[str, object] | None = None) -> schema.OwnEmail:
        # A day's limit is not to be sat out.
        return cast(schema.OwnEmail, await self._connection.json(method, f"me/email{path}", body, waits=False))
