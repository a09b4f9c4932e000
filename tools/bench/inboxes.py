"""A Swiss of 1,000: how soon after its round is published every player's inbox tells of their table."""

import asyncio
import secrets
import time

import uvloop

from fairtable_client import Client
from tools.bench.report import against
from tools.bench.servers import new_fairtable

PLAYERS, TARGET = 1000, 2
GIVE_UP_SECONDS = 60


def measure(players: int = PLAYERS) -> None:
    with new_fairtable() as server:
        for game in ("boop", "bugrace"):
            uvloop.run(_publish_a_round(server.url, game, players))


async def _publish_a_round(url: str, game: str, players: int) -> None:
    async with Client(url) as director:
        await director.create_account(f"director-{game}", secrets.token_hex(8))
        tournament = await director.tournaments.create("Open", game, pacing="manual", private=True)
        limit, tokens = asyncio.Semaphore(20), dict[int | None, str | None]()

        async def enter(number: int) -> None:
            async with limit, Client(url) as player:
                await player.guest(f"Player {number}")
                entered = await player.tournaments[tournament.id].enter()
                tokens[entered.my_number] = player.token

        async def notices_of_a_table(token: str | None) -> int:
            async with limit, Client(url, token) as player:
                return sum(notice["kind"] == "table_ready" for notice in await player.inbox.notices())

        await asyncio.gather(*map(enter, range(players)))
        await tournament.start()
        await tournament.pair()
        # Tables open in the order of their boards, and their notices follow in that order.
        last = tokens[(await tournament.round(1))["boards"][-1]["seats"][-1]["number"]]
        started = time.perf_counter()
        await tournament.publish()
        async with asyncio.timeout(GIVE_UP_SECONDS):
            while not await notices_of_a_table(last):
                await asyncio.sleep(0.05)
        took = time.perf_counter() - started
        told = (await asyncio.gather(*map(notices_of_a_table, tokens.values()))).count(1)
        print(f"{game}: {told:,} of {players:,} inboxes hold one notice of their table, the last {took:.2f} s ", end="")
        print(f"after publishing {against(told == players and took <= TARGET, str(TARGET))}")
