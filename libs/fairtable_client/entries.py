"""Entering a tournament: this device's key and nonce go into its log, and the receipt is checked and kept."""

from fairtable_client.connection import Connection
from fairtable_client.device import Device
from fairtable_client.errors import BadReceipt
from fairtable_client.shapes import Answer, Json
from fairtable_client.wallet import Wallet, checked, vouched_for

_TYPES = ("entered", "claimed", "signed_in", "key_added")


class Entries:
    def __init__(self, connection: Connection, device: Device, wallet: Wallet) -> None:
        self._connection, self._device, self._wallet = connection, device, wallet
        # By token too, since one client may sign in as somebody else.
        self._logged: set[tuple[str | None, str]] = set()
        self._unchecked_keys: set[str] = set()

    async def enter(self, path: str, body: Json) -> Json:
        before = await self._connection.json("GET", path)
        sent = await self._fields(before["id"], commitment) if (commitment := before.get("commitment")) else {}
        answer = await self._connection.json("POST", f"{path}/entrants", body | sent)
        repeat = bool(before["you"] and before["you"]["entrant"])
        # A repeat is answered with an earlier event. A first entry is owed its receipt while nothing is delayed.
        if answer.get("receipt") or (sent and answer["status"] == "entry" and not repeat):
            await self._keep(answer, before["id"], {"signer": sent.get("signer")} if repeat else sent)
        return answer

    async def add_key(self, path: str, tournament: str) -> Answer | None:
        sent = self._device.key.enter(tournament, await self._device.player())
        answer = await self._connection.json("POST", f"{path}/entrants/me/keys", sent)
        return await self._keep(answer, tournament, {"signer": sent["signer"]}) if answer["receipt"] else None

    async def check_host_keys(self) -> None:
        """Left until there is a game to play: the keys come from an engine, and entering must not wait for one."""
        keys, self._unchecked_keys = self._unchecked_keys, set()
        if keys and not keys <= vouched_for(await self._connection.json("GET", "keys")):
            raise BadReceipt("an entry's receipt is signed with a key that is not the host's")

    def has_key_in(self, tournament: str) -> bool:
        return (self._connection.token, tournament) in self._logged

    async def _fields(self, tournament: str, commitment: str) -> Json:
        # The host cannot guess a signature, and entering twice makes the same one.
        nonce = self._device.key.sign(f"fairtable-entry-1 {tournament} {commitment}")[:32]
        signed = self._device.key.enter(tournament, await self._device.player(), nonce)
        return {"nonce": nonce, "commitment": commitment} | signed

    async def _keep(self, reply: Json, tournament: str, sent: Json) -> Answer:
        stored = (reply.get("event") or {}).get("type")
        answer = checked(reply, tournament, stored if stored in _TYPES else _TYPES[0], sent)
        self._unchecked_keys.add(answer.receipt.key)
        if answer not in self._wallet.answers(tournament):
            self._wallet.keep(answer)
        self._logged.add((self._connection.token, tournament))
        return answer
