"""A table at fairtable."""

from collections.abc import Callable, Sequence

import aiohttp
import orjson

from fairtable_client import Client
from fairtable_record import PlayerKey, Receipt, verify
from tools.bench.scripted_match import Guest, ScriptedMatch
from tools.bench.servers import Server
from tools.bench.websocket import WebSocket

SETTINGS = {"game": "boop", "seats": 2, "clock": {"initial": 3600, "increment": 3}}
SEATED = 3
"""The `seq` at which a game of boop. starts."""


class Full(Exception):
    """The platform answered 503 to a new match."""


class OurMatch(ScriptedMatch):
    def __init__(self, server: Server, actions: Sequence[str]) -> None:
        super().__init__(server, actions)
        self._answers: list[bytes] = []
        self._frames = [b"", b""]
        """Each seat's latest."""

    async def create(self, http: aiohttp.ClientSession, pair: Sequence[Guest]) -> None:
        self.pair, matches = pair, f"{self.server.url}/api/v1/matches"
        async with http.post(matches, json=SETTINGS, headers=_bearer(pair[0].token)) as opened:
            if opened.status == 503 and (await opened.json(content_type=None))["code"] == "full":
                raise Full
            opened.raise_for_status()
            self.id = (await opened.json())["id"]
        for seat, guest in enumerate(pair):
            body = self._seat_request(seat)
            async with http.post(f"{matches}/{self.id}/seats", json=body, headers=_bearer(guest.token)) as seated:
                seated.raise_for_status()
                await seated.read()

    def _seat_request(self, seat: int) -> dict[str, str]:
        return {"nonce": "n"}

    def socket(self, seat: int | None, joined: Callable[[], None], saw_move: Callable[[], None]) -> WebSocket:
        seq = SEATED - 1

        def on_message(message: bytes) -> None:
            nonlocal seq
            if message.startswith(b'{"type":"frame"'):
                seq += 1
                if b'"seq":%d,' % seq not in message:
                    raise SystemExit(f"{self.id}: a frame is missing, repeated or out of order at {seq}")
                if seat is not None:
                    self._frames[seat] = message
                if seq == SEATED:
                    joined()
                elif b'"cause":"acted"' in message:
                    saw_move()
            elif message.startswith(b'{"type":"answer"'):
                self._answers.append(message)
                self.acknowledged()
            else:
                raise SystemExit(f"the platform refused a move: {message.decode()}")

        return WebSocket(
            f"/api/v1/matches/{self.id}/ws?after={seq}", "" if seat is None else self.pair[seat].token, on_message
        )

    def message(self, step: int) -> bytes:
        return b'{"step":%d,"action":"%b","key":"%d"}' % (step, self.actions[step].encode(), step)

    async def verify(self) -> None:
        receipts = [Receipt.checked(orjson.loads(answer)["receipt"]) for answer in self._answers]
        async with Client(self.server.url) as client:
            if fault := verify(await client.record(self.id), await client.host_key(), receipts).fault:
                raise SystemExit(f"{self.id} does not verify: {fault}")


class SignedMatch(OurMatch):
    """Its players sign, as the page and the Python client do."""

    def __init__(self, server: Server, actions: Sequence[str]) -> None:
        super().__init__(server, actions)
        self._keys = PlayerKey.generate(), PlayerKey.generate()

    def _seat_request(self, seat: int) -> dict[str, str]:
        return {"nonce": "n"} | self._keys[seat].sit(self.id, self.pair[seat].id, "n")

    def message(self, step: int) -> bytes:
        seat, action = step % 2, self.actions[step]
        seen = self._frames[seat].partition(b'"hash":"')[2][:64].decode()
        signature = self._keys[seat].act(self.id, seat, step, seen, action)
        return orjson.dumps({"step": step, "action": action, "key": str(step)} | signature)

    async def verify(self) -> None:
        await super().verify()
        if not all(b'"signer"' in answer for answer in self._answers):
            raise SystemExit(f"{self.id}: a move was stored without its signature")


async def guests(http: aiohttp.ClientSession, server: Server) -> list[Guest]:
    """Two new players."""
    pair = []
    for name in "Orange", "Grey":
        async with http.post(f"{server.url}/api/v1/guests", json={"name": name}, raise_for_status=True) as admitted:
            guest = await admitted.json()
            pair.append(Guest(guest["id"], guest["token"]))
    return pair


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}
