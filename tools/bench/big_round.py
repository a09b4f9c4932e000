"""A Swiss of 1,000 through the real services: how soon after pairing every table is open."""

import asyncio
import secrets
import time

import uvloop

from fairtable_client import Client, Problem
from tools.bench.report import against
from tools.bench.servers import new_fairtable

PLAYERS, TARGET = 1000, 5


def measure() -> None:
    with new_fairtable() as server:
        for game in ("boop", "bugrace"):
            uvloop.run(_open_a_round(server.url, game))


async def _open_a_round(url: str, game: str) -> None:
    async with Client(url) as director:
        await director.create_account(f"director-{game}", secrets.token_hex(8))
        tournament = await director.tournaments.create("Open", game, pacing="manual", private=True)
        limit = asyncio.Semaphore(20)

        async def enter(number: int) -> None:
            async with limit, Client(url) as player:
                await player.guest(f"Player {number}")
                await player.tournaments[tournament.id].enter()

        await asyncio.gather(*map(enter, range(PLAYERS)))
        await tournament.start()
        started = time.perf_counter()
        await tournament.pair()
        paired = time.perf_counter()
        tables = (await tournament.publish()).playing
        # Tables open in the order of their boards.
        final = (await tournament.round(1))["boards"][-1]["match"]
        assert final
        async with Client(url) as spectator:
            while not await _is_open(spectator, final):
                await asyncio.sleep(0.05)
        took = time.perf_counter() - paired
        print(f"{game}, {PLAYERS:,} players: paired in {paired - started:.2f} s; ", end="")
        print(f"all {tables} tables open {took:.2f} s later {against(took <= TARGET, str(TARGET))}")


async def _is_open(spectator: Client, match: str) -> bool:
    try:
        await spectator.match(match)
    except Problem as problem:
        if problem.code != "no_such_match":
            raise
        return False
    return True
