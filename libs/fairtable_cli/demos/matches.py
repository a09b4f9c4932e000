"""A match of each game between simple players, shown as a spectator sees it."""

import asyncio
import random
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

from fairtable_cli.demos.players import boop_move, race_choice
from fairtable_cli.record_files import save
from fairtable_cli.terminal.spectate import spectate
from fairtable_client import Client, Frame
from fairtable_rules import Json

TIMEOUT_SECONDS = 20
BOOP_SEED = 0
"""Of a game that is soon won."""


class DemoMatch(NamedTuple):
    game: str
    names: tuple[str, ...]
    options: Json
    seconds_a_move: float


DEMO_MATCHES = (
    DemoMatch("boop", ("Orange bot", "Grey bot"), {}, 0.5),
    DemoMatch("bugrace", ("Ant bot", "Beetle bot", "Cricket bot", "Earwig bot"), {"mode": "expert"}, 1.2),
)


class SavedRecord(NamedTuple):
    record: Path
    key: str
    receipts: list[Path]


async def play_matches(url: str, folder: Path) -> list[SavedRecord]:
    shown = []
    for demo in DEMO_MATCHES:
        shown.append(await _play_match(demo, url, folder))
        await _pause(3)
    return shown


async def _play_match(demo: DemoMatch, url: str, folder: Path) -> SavedRecord:
    async with AsyncExitStack() as held:
        spectator = await held.enter_async_context(Client(url, patience=TIMEOUT_SECONDS))
        players = []
        for seat, name in enumerate(demo.names):
            client = Client(url, receipts=folder / f"seat-{seat}", patience=TIMEOUT_SECONDS)
            players.append(await held.enter_async_context(client))
            await client.guest(name)
        match = await players[0].create_match(demo.game, len(players), options=demo.options)
        for player in players:
            await player.sit(match)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(spectate(spectator, match))
            for player in players:
                tasks.create_task(play(player, match, demo))
        save(await spectator.record(match), record := folder / f"{demo.game}.jsonl")
        receipts = [file for player in players if (file := player.wallet.file(match))]
        return SavedRecord(record, await spectator.host_key(), receipts)


async def play(player: Client, match: str, demo: DemoMatch, seed: int = BOOP_SEED) -> None:
    rng = random.Random(seed)

    async def choose(frame: Frame) -> str:
        await _pause(demo.seconds_a_move * random.uniform(0.6, 1))
        return boop_move(frame, rng) if demo.game == "boop" else await race_choice(player, frame)

    await player.play(match, choose)


async def _pause(seconds: float) -> None:
    await asyncio.sleep(seconds if sys.stdout.isatty() else 0)
