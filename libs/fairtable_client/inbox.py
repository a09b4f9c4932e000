"""Our notices."""

from collections.abc import Iterable
from urllib.parse import urlencode

from fairtable_client import schema
from fairtable_client.connection import Connection


class Inbox:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def page(self, before: int = 0, limit: int = 100) -> schema.InboxPage:
        """For the page after it, give its `next` as `before`."""
        query = urlencode({"before": before, "limit": limit})
        return await self._connection.typed(schema.InboxPage, "GET", f"me/inbox?{query}")

    async def notices(self) -> list[schema.InboxNotice]:
        """The whole inbox, the newest first."""
        return (await self.page())["notices"]

    async def mark_read(self, ids: Iterable[str] = (), *, upto: int = 0) -> None:
        """Those with these ids, and all whose `number` is no higher than `upto`."""
        await self._connection.request("POST", "me/inbox/read", {"ids": list(ids), "upto": upto})
