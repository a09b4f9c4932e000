"""A troublemaker at the players' own address. It tries a few things a second, which costs the machine little."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing, suppress

from fairtable_client import Client, Problem, Unreachable
from tools.chaos import proxy
from tools.chaos.cluster import HTTP
from tools.chaos.observations import Observations
from tools.chaos.waiting import together

WEEK = 7 * 24 * 3600
FIRST_TABLES = 35
"""More than the lobby has rows."""
NEW_GUEST_EVERY = 90
"""Seconds after which it queues as somebody else, since the queue holds the last one back."""
LARGE_HEAD, HEAD_SECONDS = 256 * 1024, 45
_HEAD = b"GET /healthz HTTP/1.1\r\nHost: chaos\r\nX-Padding: "


class NoisyGuest(AsyncExitStack):
    def __init__(self, observed: Observations, tournament: str) -> None:
        super().__init__()
        self._observed, self._tournament = observed, tournament
        self._queued_since, self._played = 0.0, ""
        self.done, self.refused = Counter[str](), Counter[str]()

    async def arrive(self) -> None:
        """Before the honest newcomers, so that they find it in the lobby and at the head of the queue."""
        # Cases need games, which whoever has used up their tables cannot have.
        self._guest, self._claimant, self._accomplice = [await self._new_guest() for _ in range(3)]
        self._entrant = (await self._guest.tournaments[self._tournament].enter()).my_number or 0
        await self._try(self._queue_and_leave)
        for _ in range(FIRST_TABLES):
            await self._try(self._open_table)

    async def run(self) -> None:
        async def repeat(trouble: Callable[[], Awaitable[str | None]], rest: float) -> None:
            while True:
                await self._try(trouble)
                await asyncio.sleep(rest)

        await together(
            repeat(self._queue_and_leave, 0.5),
            repeat(self._open_table, 2),
            repeat(self._open_case, 2),
            repeat(self._withdraw_and_return, 1),
            repeat(self._oversized_head, 2),
            *(repeat(self._unfinished_head, 1) for _ in range(5)),
        )

    async def _try(self, trouble: Callable[[], Awaitable[str | None]]) -> None:
        try:
            if what := await trouble():
                self.done[what] += 1
        except Problem as problem:
            self.refused[problem.reason or problem.code] += 1
        except (Unreachable, OSError):
            pass

    async def _new_guest(self) -> Client:
        # With no patience, a refusal is not tried again.
        guest = await self.enter_async_context(Client(proxy.URL, patience=0))
        self._observed.troublemakers.add((await guest.guest("Noisy")).id)
        return guest

    async def _queue_and_leave(self) -> str | None:
        if not self._queued_since or time.monotonic() - self._queued_since > NEW_GUEST_EVERY:
            if self._queued_since:
                await self._queuer.leave_queue()
            self._queuer: Client = await self._new_guest()
            self._queued_since = time.monotonic()
        if not (await self._queuer.join_queue("boop")).match:
            return None
        await self._queuer.leave_queue()
        return "ready checks left"

    async def _open_table(self) -> str:
        await self._guest.sit(await self._guest.create_match("boop", seating=WEEK))
        return "tables"

    async def _open_case(self) -> str:
        if not self._played:
            match = await self._accomplice.create_match("boop", private=True)
            await self._accomplice.sit(match)
            await self._claimant.sit(match)
            await self._claimant.resign(match)
            self._played = match
        try:
            await self._claimant.cases.open(self._played, "other", "I object.")
        except Problem as problem:
            # The answer to the last try was lost.
            if problem.reason != "case_open":
                raise
        self._played = ""
        return "cases"

    async def _withdraw_and_return(self) -> str:
        tournament = self._guest.tournaments[self._tournament]
        await tournament.withdraw(self._entrant)
        await tournament.reinstate(self._entrant)
        return "returns"

    async def _oversized_head(self) -> str:
        with suppress(TimeoutError):
            if b" 200 " in await _answer_to(_HEAD + b"x" * LARGE_HEAD + b"\r\n\r\n"):
                self._observed.let_through.add(f"a head of {LARGE_HEAD // 1024} KiB was answered with 200")
        return "oversized heads"

    async def _unfinished_head(self) -> str:
        try:
            await _answer_to(_HEAD)
        except TimeoutError:
            self._observed.let_through.add(f"an unfinished head was kept open for {HEAD_SECONDS} s")
        return "unfinished heads"


async def _answer_to(request: bytes) -> bytes:
    """The status line, or nothing if the connection is closed."""
    reader, writer = await asyncio.open_connection("127.0.0.1", HTTP)
    with closing(writer), suppress(ConnectionError):
        writer.write(request)
        return await asyncio.wait_for(reader.readline(), HEAD_SECONDS)
    return b""
