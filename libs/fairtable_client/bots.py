"""Bot accounts, and the loop that a bot plays by."""

from __future__ import annotations

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing
from typing import TYPE_CHECKING
from urllib.parse import quote

from fairtable_client import schema
from fairtable_client.connection import Connection
from fairtable_client.errors import Problem
from fairtable_client.shapes import Frame, Table, read

if TYPE_CHECKING:
    from fairtable_client.client import Chooser, Client

SCOPES = ("play", "tables", "queue", "tournaments")

log = logging.getLogger(__name__)


class Bots:
    """The bots that this client's account owns."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def mine(self) -> list[schema.Bot]:
        return (await self._connection.typed(schema.Bots, "GET", "me/bots"))["bots"]

    async def create(self, username: str) -> str:
        """Gives its id."""
        return str((await self._connection.json("POST", "me/bots", {"username": username}))["id"])

    async def issue_token(self, bot: str, label: str, scopes: Sequence[str] = SCOPES) -> schema.IssuedBotToken:
        body = {"label": label, "scopes": list(scopes)}
        return await self._connection.typed(
            schema.IssuedBotToken, "POST", f"me/bots/{quote(bot, safe='')}/tokens", body
        )

    async def revoke_token(self, bot: str, token_id: str) -> None:
        await self._connection.request("DELETE", f"me/bots/{quote(bot, safe='')}/tokens/{quote(token_id, safe='')}")


async def serve(
    client: Client,
    connection: Connection,
    choose: Chooser,
    accept: Callable[[Table], bool],
    see: Callable[[Frame], Frame] = lambda frame: frame,
) -> None:
    thinking: set[tuple[str, int]] = set()

    async def answer(table: Table) -> None:
        await (client.sit if accept(table) else client.abandon)(table.id)

    async def move(frame: Frame) -> None:
        # A stream that reconnects calls a turn again, perhaps while it is being thought about.
        if (turn := (frame.id, frame.step)) not in thinking:
            thinking.add(turn)
            try:
                choice = choose(frame)
                await client.act(frame.id, frame.step, await choice if inspect.isawaitable(choice) else choice)
            finally:
                thinking.discard(turn)

    try:
        async with asyncio.TaskGroup() as tasks, aclosing(connection.events("me/stream")) as events:
            async for event in events:
                if event["type"] == "invitation":
                    tasks.create_task(_unless_overtaken(answer(read(Table, event["table"]))))
                elif event["type"] == "turn":
                    tasks.create_task(_unless_overtaken(move(see(read(Frame, event["frame"])))))
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


async def _unless_overtaken(work: Awaitable[None]) -> None:
    """A table that closed, or a clock that moved first, is no reason to stop playing the others."""
    try:
        await work
    except Problem as problem:
        overtaken = problem.status == 409 or problem.code in ("not_seated", "seat_reserved")
        if not overtaken and (problem.code != "forbidden" or problem.reason == "scope"):
            raise
        log.debug("passed over: %s", problem)
