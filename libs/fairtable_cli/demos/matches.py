"""A match of each game between simple players, shown as a spectator sees it."""

import asyncio
import random
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

from fairtable_cli.demos.players import boop_move, race_choice
from fairtable_cli.record_files import save
from fairtable_cli.terminal.spectate import look_on
from fairtable_client import Client, Frame
from fairtable_rules import Json

PATIENCE = 20
BOOP_SEED = 0
"""Of a game that is soon won."""


class DemoMatch(NamedTuple):
    game: str
    names: tuple[str, ...]
    options: Json
    seconds_a_move: float


PROGRAMME = (
    DemoMatch("boop", ("Orange bot", "Grey bot"), {}, 0.5),
    DemoMatch("bugrace", ("Ant bot", "Beetle bot", "Cricket bot", "Earwig bot"), {"mode": "expert"}, 1.2),
)


class Evidence(NamedTuple):
    record: Path
    key: str
    receipts: list[Path]


async def exhibit(url: str, folder: Path) -> list[Evidence]:
    shown = []
    for billing in PROGRAMME:
        shown.append(await _stage(billing, url, folder))
        await _linger(3)
    return shown


async def _stage(billing: DemoMatch, url: str, folder: Path) -> Evidence:
    async with AsyncExitStack() as held:
        spectator = await held.enter_async_context(Client(url, patience=PATIENCE))
        players = []
        for seat, name in enumerate(billing.names):
            client = Client(url, receipts=folder / f"seat-{seat}", patience=PATIENCE)
            players.append(await held.enter_async_context(client))
            await client.guest(name)
        match = await players[0].create_match(billing.game, len(players), options=billing.options)
        for player in players:
            await player.sit(match)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(look_on(spectator, match))
            for player in players:
                tasks.create_task(play(player, match, billing))
        save(await spectator.record(match), record := folder / f"{billing.game}.jsonl")
        receipts = [file for player in players if (file := player.wallet.file(match))]
        return Evidence(record, await spectator.host_key(), receipts)


async def play(player: Client, match: str, billing: DemoMatch, seed: int = BOOP_SEED) -> None:
    dice = random.Random(seed)

    async def choose(frame: Frame) -> str:
        await _linger(billing.seconds_a_move * random.uniform(0.6, 1))
        return boop_move(frame, dice) if billing.game == "boop" else await race_choice(player, frame)

    await player.play(match, choose)


async def _linger(seconds: float) -> None:
    await asyncio.sleep(seconds if sys.stdout.isatty() else 0)
