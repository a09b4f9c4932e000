"""A small Swiss between simple players, to be watched in a browser."""

import asyncio
import secrets
import sys
from contextlib import AsyncExitStack, aclosing
from pathlib import Path

from fairtable_cli.demos.matches import PATIENCE, DemoMatch, Evidence, play
from fairtable_cli.output.printing import say
from fairtable_cli.record_files import save
from fairtable_client import Client
from fairtable_client.tournaments import TournamentClient

BILLING = DemoMatch("boop", tuple(f"{coat} bot" for coat in ("Orange", "Grey", "Tabby", "Calico", "Black")), {}, 0.6)
ROUNDS = 3
SECONDS_TO_LOOK = 10


async def hold_cup(url: str, folder: Path) -> Evidence:
    rest = SECONDS_TO_LOOK if sys.stdout.isatty() else 0
    async with AsyncExitStack() as held:
        director = await held.enter_async_context(Client(url, patience=PATIENCE))
        await director.create_account("director", secrets.token_hex(16))
        desk = await director.tournaments.create("Kitten Cup", BILLING.game, rounds=ROUNDS, rest=rest)
        players = [await held.enter_async_context(Client(url, patience=PATIENCE)) for _ in BILLING.names]
        for player, name in zip(players, BILLING.names, strict=True):
            await player.guest(name)
            await player.tournaments[desk.id].enter()
        say("", f"Now the Kitten Cup: a Swiss of {ROUNDS} rounds. Watch it in a browser: {url}/t/{desk.id}")
        await asyncio.sleep(rest)
        await desk.start()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_call_out_rounds(desk))
            for seed, player in enumerate(players):
                tasks.create_task(_take_part(player, desk.id, seed))
        await desk.sign_off()
        say("", "Final standings")
        say(*(f"  {r['rank']}. {r['name']:<12}{r['points']:>4g}" for r in (await desk.standings())["standings"]))
        save(await desk.bundle(), bundle := folder / "cup.jsonl")
        await asyncio.sleep(rest)
        return Evidence(bundle, await director.host_key(), [])


async def _take_part(player: Client, tournament: str, seed: int) -> None:
    async with aclosing(player.tournaments[tournament].my_matches()) as matches:
        async for match in matches:
            await player.sit(match)
            await play(player, match, BILLING, seed)


async def _call_out_rounds(desk: TournamentClient) -> None:
    called = 0
    async with aclosing(desk.follow()) as news:
        async for tournament in news:
            while called < tournament.round:
                round = await desk.round(called := called + 1)
                boards = [" – ".join(seat["name"] for seat in board["seats"]) for board in round["boards"]]
                say(
                    f"Round {called}: " + "; ".join([*boards, *(f"{bye['name']} has the bye" for bye in round["byes"])])
                )
