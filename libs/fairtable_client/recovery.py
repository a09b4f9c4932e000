"""Forgotten passwords."""

from fairtable_client import schema
from fairtable_client.connection import Connection
from fairtable_client.shapes import Account, Json, read


class Recovery:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def make_codes(self, password: str) -> list[str]:
        """They are given only once. Those that we had stop working."""
        made = await self._connection.json("POST", "me/recovery-codes", {"password": password}, waits=False)
        return list(made["codes"])

    async def codes_left(self) -> int:
        return (await self._connection.typed(schema.RecoveryCodeCount, "GET", "me/recovery-codes"))["left"]

    async def use_code(self, username: str, code: str, new_password: str) -> Account:
        """Signs us in, and every other device out."""
        return await self._sign_in_at("recovery-codes/use", {"username": username, "code": code}, new_password)

    async def ask_for_link(self, account: str) -> None:
        """By username or address. The server does not say whether it mails one."""
        await self._connection.request("POST", "password-links", {"account": account}, waits=False)

    async def use_link(self, link: str, new_password: str) -> Account:
        """Takes the link as it was mailed. Signs us in, and every other device out."""
        return await self._sign_in_at("password-links/use", {"secret": link.strip().rpartition("#")[2]}, new_password)

    async def _sign_in_at(self, path: str, proof: Json, password: str) -> Account:
        answer = await self._connection.json("POST", path, proof | {"password": password}, waits=False)
        self._connection.token = answer["token"]
        return read(Account, answer)
