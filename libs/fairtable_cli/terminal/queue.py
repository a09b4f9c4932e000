"""Waiting in a queue until a table is opened."""

import asyncio
import math
from collections.abc import Container

from fairtable_cli.terminal import connection
from fairtable_cli.terminal.keyboard import Keyboard
from fairtable_cli.terminal.options import TableRequest
from fairtable_cli.terminal.piped_input import PipedInput
from fairtable_cli.terminal.player import QUIT_WORDS
from fairtable_cli.terminal.screen import Screen
from fairtable_client import Client, schema


async def find_table(
    client: Client, request: TableRequest, screen: Screen, source: Keyboard | PipedInput, closed: Container[str]
) -> str:
    """Raises `EOFError` if the player leaves first. A ticket may still name a table that we have seen `closed`."""
    ticket = await client.join_queue(request.game, request.mode, request.clock)
    screen.tell(f"In the queue for {request.game} ({ticket.mode}), with whoever asks for the same mode and clock.")

    async def wait() -> str:
        nonlocal ticket
        told = False
        while not ticket.match or ticket.match in closed:
            if ticket.held_back and not told:
                screen.tell(_why_held_back(ticket.held_back))
            told = bool(ticket.held_back)
            if ticket.match:
                await asyncio.sleep(0.2)
            if ticket.status in ("waiting", "matched"):
                ticket = await client.ticket(wait=2)
            else:
                ticket = await client.join_queue(request.game, request.mode, request.clock)
        return ticket.match

    async def listen() -> None:
        while (await source.read_line()).text.lower() not in QUIT_WORDS:
            screen.tell("The match has not begun. quit leaves the queue.")
        raise EOFError

    if isinstance(source, PipedInput):
        source.started = False
    screen.status = lambda: "held back (or quit)> " if ticket.held_back else f"{ticket.waiting} waiting (or quit)> "
    try:
        return str(await connection.first_of(wait(), listen()))
    finally:
        screen.status = str


def _why_held_back(held: schema.HeldBack) -> str:
    what = "left the queue after a table was found" if held["why"] == "left" else "did not sit down at your table"
    minutes, seconds = divmod(math.ceil(held["seconds"]), 60)
    return f"You {what}, so you are held back for {minutes}:{seconds:02}. The search then starts by itself."
