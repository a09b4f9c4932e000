"""A table at fairtable."""

from collections.abc import Callable, Sequence

import aiohttp
import orjson

from fairtable_client import Client
from fairtable_record import Receipt, verify
from tools.bench.scripted_match import ScriptedMatch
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

    async def create(self, http: aiohttp.ClientSession, tokens: Sequence[str]) -> None:
        self._tokens, matches = tokens, f"{self.server.url}/api/v1/matches"
        async with http.post(matches, json=SETTINGS, headers=_bearer(tokens[0])) as opened:
            if opened.status == 503 and (await opened.json(content_type=None))["code"] == "full":
                raise Full
            opened.raise_for_status()
            self.id = (await opened.json())["id"]
        for token in tokens:
            async with http.post(f"{matches}/{self.id}/seats", json={"nonce": "n"}, headers=_bearer(token)) as seated:
                seated.raise_for_status()
                await seated.read()

    def socket(self, seat: int | None, joined: Callable[[], None], saw_move: Callable[[], None]) -> WebSocket:
        seq = SEATED - 1

        def on_message(message: bytes) -> None:
            nonlocal seq
            if message.startswith(b'{"type":"frame"'):
                seq += 1
                if b'"seq":%d,' % seq not in message:
                    raise SystemExit(f"{self.id}: a frame is missing, repeated or out of order at {seq}")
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
            f"/api/v1/matches/{self.id}/ws?after={seq}", "" if seat is None else self._tokens[seat], on_message
        )

    def message(self, step: int) -> bytes:
        return b'{"step":%d,"action":"%b","key":"%d"}' % (step, self.actions[step].encode(), step)

    async def verify(self) -> None:
        receipts = [Receipt.checked(orjson.loads(answer)["receipt"]) for answer in self._answers]
        async with Client(self.server.url) as client:
            if fault := verify(await client.record(self.id), await client.host_key(), receipts).fault:
                raise SystemExit(f"{self.id} does not verify: {fault}")


async def guests(http: aiohttp.ClientSession, server: Server) -> list[str]:
    """The tokens of two new players."""
    tokens = []
    for name in "Orange", "Grey":
        async with http.post(f"{server.url}/api/v1/guests", json={"name": name}, raise_for_status=True) as admitted:
            tokens.append((await admitted.json())["token"])
    return tokens


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}
