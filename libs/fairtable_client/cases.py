"""Disputes, for a player and for an arbiter. Cases are JSON, as docs/reference/api.md gives them."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any
from urllib.parse import quote

from fairtable_client.connection import Connection
from fairtable_client.shapes import Json
from fairtable_record import Receipt

MOST_RECEIPTS = 20


class Cases:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def open(
        self,
        match: str,
        ground: str,
        text: str,
        *,
        seq: int | None = None,
        receipts: Sequence[Receipt] = (),
        stop_clocks: bool = True,
    ) -> Json:
        body = {"ground": ground, "text": text, "seq": seq, "stop_clocks": stop_clocks, "key": secrets.token_hex(8)}
        kept = [asdict(receipt) for receipt in receipts[-MOST_RECEIPTS:]]
        return await self._connection.json("POST", f"matches/{quote(match, safe='')}/cases", body | {"receipts": kept})

    async def get(self, case: str) -> Json:
        return await self._connection.json("GET", f"cases/{quote(case, safe='')}")

    async def mine(self) -> list[Json]:
        return list((await self._connection.json("GET", "me/cases"))["cases"])

    async def queue(self) -> list[Json]:
        return list((await self._connection.json("GET", "cases"))["cases"])

    async def say(self, case: str, text: str) -> Json:
        return await self._post(case, "statements", text=text, key=secrets.token_hex(8))

    async def appeal(self, case: str, text: str) -> Json:
        return await self._post(case, "appeal", text=text, key=secrets.token_hex(8))

    async def take(self, case: str) -> Json:
        return await self._post(case, "take")

    async def evidence(self, case: str, seat: int | None = None) -> Json:
        """A look at a seat of a running match is written into its record."""
        return await self._post(case, "evidence", seat=seat)

    async def consequences(
        self, case: str, kind: str, places: list[int] | None = None, branch: str | None = None
    ) -> Json:
        return await self._post(case, "consequences", kind=kind, places=places, branch=branch)

    async def rule(self, case: str, kind: str, why: str, **details: Any) -> Json:
        """The details are `places`, `seats` and `seconds`, `branch`, and `foreseen`."""
        return await self._post(case, "rulings", kind=kind, why=why, **details)

    async def _post(self, case: str, what: str, **body: Any) -> Json:
        return await self._connection.json("POST", f"cases/{quote(case, safe='')}/{what}", body)
