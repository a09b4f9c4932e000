"""Chat for tests: what a room shows, and what a live connection is sent."""

import asyncio
from contextlib import asynccontextmanager

from tests.support.people import bearer

SERVICES = ("gateway", "accounts", "messages", "feed", "tournaments", "engine-boop-0")


async def texts(player, room):
    return [message["text"] for message in (await player.chat.room(room).get())["messages"]]


async def notices(people, player, kind):
    """Those of that kind that still hold."""
    inbox = (await people.http("GET", "me/inbox", player)).body["notices"]
    return [notice for notice in inbox if notice["kind"] == kind and notice["state"] == "current"]


class Watcher:
    def __init__(self, socket):
        self._socket, self.heard = socket, []

    async def next(self, type):
        """The next message of that type. `heard` keeps all that were about chat."""
        async with asyncio.timeout(60):
            while True:
                if (message := await self._socket.receive_json())["type"].startswith("chat"):
                    self.heard.append(message)
                if message["type"] == type:
                    return message


@asynccontextmanager
async def watching(people, player, subject):
    async with people.session.ws_connect(f"{people.url}/api/v1/live/ws", headers=bearer(player)) as socket:
        await socket.send_json({"type": "watch", "chat": subject})
        # Requests are taken in order, so once this one is refused the watch has begun.
        await socket.send_json({})
        await (watcher := Watcher(socket)).next("problem")
        yield watcher
