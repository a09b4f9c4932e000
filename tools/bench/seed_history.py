"""Fills a stopped platform with short, finished matches, written into its store by the engine's own code."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from grpc import aio

from fairtable_domain.match_ids import engine_name, new_match_id
from fairtable_engine import player_commands, storage
from fairtable_engine.dealer_client import DealerClient
from fairtable_engine.match_repository import MatchRepository
from fairtable_engine.match_setup import created_data
from fairtable_engine.player_commands import NewEvent
from fairtable_engine.signer import Signer
from fairtable_proto.v1.common_pb2 import Player, TableTerms
from fairtable_proto.v1.engine_pb2 import Act, SitRequest
from fairtable_runtime.asyncutil import now
from fairtable_runtime.settings import SiteSettings
from fairtable_runtime.signing_keys import host_key
from fairtable_runtime.storage.event_store import EventStore
from fairtable_runtime.storage.locations import StoreLocations

PLAYERS, AT_ONCE = 1000, 200


def player(number: int) -> Player:
    return Player(id=f"p{number % PLAYERS:020x}", name=f"Player {number % PLAYERS}")


@asynccontextmanager
async def stored_matches(data: Path) -> AsyncIterator[MatchRepository]:
    store = EventStore(StoreLocations(data, "").open(engine_name("boop"), None), storage.index)
    writing = asyncio.create_task(store.run())
    # boop. never calls the dealer.
    yield MatchRepository(
        store, DealerClient(aio.insecure_channel("127.0.0.1:0")), Signer(host_key(SiteSettings(data=data))), print
    )
    writing.cancel()
    with suppress(asyncio.CancelledError):
        await writing


async def add_matches(data: Path, numbers: range) -> str:
    """Each has one move and a resignation. Gives the id of the last to finish."""
    engine, waiting, last = engine_name("boop"), iter(numbers), ""

    async def worker() -> None:
        nonlocal last
        for number in waiting:
            pair, settings = (player(number), player(number + 1)), created_data(TableTerms(game="boop", seats=2))
            live = await matches.create(await matches.prepare(new_match_id(engine), settings))
            for ask in (
                *(partial(player_commands.sit, request=SitRequest(player=who)) for who in pair),
                partial(player_commands.act, request=Act(player=pair[0].id, action="kc3", key="0")),
                partial(player_commands.resign, player=pair[number // PLAYERS % 2].id),
            ):
                new_event = ask(live)
                assert isinstance(new_event, NewEvent)
                await matches.append(live, now(), new_event)
            last = live.match.id

    async with stored_matches(data) as matches:
        await asyncio.gather(*(worker() for _ in range(AT_ONCE)))
    return last
