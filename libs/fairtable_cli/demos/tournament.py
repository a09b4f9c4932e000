"""A small Swiss between simple players, to be watched in a browser."""

import asyncio
import secrets
import sys
from contextlib import AsyncExitStack, aclosing
from pathlib import Path

from fairtable_cli.demos.matches import TIMEOUT_SECONDS, DemoMatch, SavedRecord, play
from fairtable_cli.output.printing import say
from fairtable_cli.record_files import save
from fairtable_client import Client
from fairtable_client.tournaments import TournamentClient

DEMO = DemoMatch("boop", tuple(f"{coat} bot" for coat in ("Orange", "Grey", "Tabby", "Calico", "Black")), {}, 0.6)
ROUNDS = 3
SECONDS_TO_LOOK = 10


async def run_tournament(url: str, folder: Path) -> SavedRecord:
    rest = SECONDS_TO_LOOK if sys.stdout.isatty() else 0
    async with AsyncExitStack() as held:
        director = await held.enter_async_context(Client(url, patience=TIMEOUT_SECONDS))
        await director.create_account("director", secrets.token_hex(16))
        tournament_client = await director.tournaments.create("Kitten Cup", DEMO.game, rounds=ROUNDS, rest=rest)
        players = [await held.enter_async_context(Client(url, patience=TIMEOUT_SECONDS)) for _ in DEMO.names]
        for player, name in zip(players, DEMO.names, strict=True):
            await player.guest(name)
            await player.tournaments[tournament_client.id].enter()
        say(
            "", f"Now the Kitten Cup: a Swiss of {ROUNDS} rounds. Watch it in a browser: {url}/t/{tournament_client.id}"
        )
        await asyncio.sleep(rest)
        await tournament_client.start()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_announce_rounds(tournament_client))
            for seed, player in enumerate(players):
                tasks.create_task(_take_part(player, tournament_client.id, seed))
        await tournament_client.sign_off()
        say("", "Final standings")
        say(
            *(
                f"  {r['rank']}. {r['name']:<12}{r['points']:>4g}"
                for r in (await tournament_client.standings())["standings"]
            )
        )
        save(await tournament_client.bundle(), bundle := folder / "cup.jsonl")
        await asyncio.sleep(rest)
        return SavedRecord(bundle, await director.host_key(), [])


async def _take_part(player: Client, tournament: str, seed: int) -> None:
    async with aclosing(player.tournaments[tournament].my_matches()) as matches:
        async for match in matches:
            await player.sit(match)
            await play(player, match, DEMO, seed)


async def _announce_rounds(tournament_client: TournamentClient) -> None:
    called = 0
    async with aclosing(tournament_client.follow()) as updates:
        async for tournament in updates:
            while called < tournament.round:
                round = await tournament_client.round(called := called + 1)
                boards = [" – ".join(seat["name"] for seat in board["seats"]) for board in round["boards"]]
                say(
                    f"Round {called}: " + "; ".join([*boards, *(f"{bye['name']} has the bye" for bye in round["byes"])])
                )
