"""Disputes, for a player and for an arbiter."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any
from urllib.parse import quote

from fairtable_client import schema
from fairtable_client.connection import Connection
from fairtable_client.shapes import T
from fairtable_record import PlayerKey, Receipt
from fairtable_record.lockout_texts import case_text, lockout_text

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
    ) -> schema.Case:
        body = {"ground": ground, "text": text, "seq": seq, "stop_clocks": stop_clocks, "key": secrets.token_hex(8)}
        kept = [asdict(receipt) for receipt in receipts[-MOST_RECEIPTS:]]
        return await self._connection.typed(
            schema.Case, "POST", f"matches/{quote(match, safe='')}/cases", body | {"receipts": kept}
        )

    async def lockout(self, match: str, key: PlayerKey) -> schema.Lockout:
        """After an admin's reset: who made it, and who has signed for you since. `key` must have played before it."""
        body = {"signer": key.public, "signature": key.sign(lockout_text(match))}
        return await self._connection.typed(schema.Lockout, "POST", f"matches/{quote(match, safe='')}/lockout", body)

    async def open_locked_out(self, match: str, key: PlayerKey, text: str) -> schema.Lockout:
        """Raises a case of `impersonation` with no token, on the same terms as `lockout`."""
        once, route = secrets.token_hex(8), f"matches/{quote(match, safe='')}/lockout/cases"
        body = {"text": text, "key": once, "signer": key.public, "signature": key.sign(case_text(match, once, text))}
        return await self._connection.typed(schema.Lockout, "POST", route, body)

    async def get(self, case: str) -> schema.Case:
        return await self._connection.typed(schema.Case, "GET", f"cases/{quote(case, safe='')}")

    async def mine(self) -> list[schema.ListedCase]:
        return (await self._connection.typed(schema.Cases, "GET", "me/cases"))["cases"]

    async def queue(self) -> list[schema.ListedCase]:
        return (await self._connection.typed(schema.Cases, "GET", "cases"))["cases"]

    async def mark_read(self, case: str, steps: int | None = None) -> schema.Case:
        """`steps` is how many of the case's steps you have seen, if that may not be all."""
        return await self._post(schema.Case, case, "read", steps=steps)

    async def say(self, case: str, text: str) -> schema.Case:
        return await self._post(schema.Case, case, "statements", text=text, key=secrets.token_hex(8))

    async def appeal(self, case: str, text: str) -> schema.Case:
        return await self._post(schema.Case, case, "appeal", text=text, key=secrets.token_hex(8))

    async def withdraw(self, case: str) -> schema.Case:
        """Closes a case that you raised, or your appeal, while it waits."""
        return await self._post(schema.Case, case, "withdraw")

    async def take(self, case: str) -> schema.Case:
        return await self._post(schema.Case, case, "take")

    async def evidence(self, case: str, seat: int | None = None) -> schema.Evidence:
        """A look at a seat of a running match is written into its record."""
        return await self._post(schema.Evidence, case, "evidence", seat=seat)

    async def fair_play(self, case: str) -> schema.FairPlay:
        """For those who hear a case about a finished game. It waits until the computer has finished."""
        while True:
            # The server waits a few seconds before it says that it is not ready.
            found = await self._connection.typed(schema.FairPlay, "GET", f"cases/{quote(case, safe='')}/fair-play")
            if found["ready"]:
                return found

    async def consequences(
        self, case: str, kind: str, places: list[int] | None = None, branch: str | None = None
    ) -> schema.Consequences:
        return await self._post(schema.Consequences, case, "consequences", kind=kind, places=places, branch=branch)

    async def rule(self, case: str, kind: str, why: str, **details: Any) -> schema.Case:
        """The details are `places`, `seats` and `seconds`, `branch`, and `foreseen`."""
        return await self._post(schema.Case, case, "rulings", kind=kind, why=why, **details)

    async def _post(self, shape: type[T], case: str, what: str, **body: Any) -> T:
        return await self._connection.typed(shape, "POST", f"cases/{quote(case, safe='')}/{what}", body)
