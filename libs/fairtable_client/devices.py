"""Where we are signed in."""

from urllib.parse import quote

from fairtable_client import schema
from fairtable_client.connection import Connection


class Devices:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def list(self) -> list[schema.Device]:
        """This one first, and then the newest."""
        return (await self._connection.typed(schema.Devices, "GET", "me/devices"))["devices"]

    async def end(self, device: str) -> None:
        await self._connection.request("DELETE", f"me/devices/{quote(device, safe='')}")

    async def end_others(self) -> None:
        await self._connection.request("POST", "me/devices/end-others")
