"""Once, in the background: indexes what earlier releases stored, and names their `Guest` accounts."""

import asyncio

import orjson

from fairtable_accounts.identity.current_names import IMPOSED_AT, NAMES_INDEXED, name_rows
from fairtable_accounts.identity.player import ACCOUNT_OPENED
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_accounts.site import admin_log, player_search
from fairtable_runtime.retries import attempt
from fairtable_runtime.storage import EventRecord, EventStore, IndexRow
from fairtable_runtime.storage.event_store import Indexer

STREAM = "names indexed"


def _admins_rows(entry: EventRecord) -> list[IndexRow]:
    return [*player_search.index(entry), *admin_log.index(entry)]


_PASSES: dict[str, Indexer] = {STREAM: name_rows, "indexed for admins": _admins_rows}
"""By the stream that holds each one's progress."""


async def catch_up(store: EventStore, players: PlayerRepository) -> None:
    end = store.end
    while True:
        with attempt("index the names that an earlier release stored"):
            for stream in _PASSES:
                while await _step(store, players, stream, end):
                    pass
            return
        await asyncio.sleep(1)


async def _step(store: EventStore, players: PlayerRepository, stream: str, end: int) -> bool:
    """Each page's event says how far the work has come, so a restart goes on from there."""
    earlier = await store.read(stream, limit=1, desc=True)
    progress = orjson.loads(earlier[0].body) if earlier else {"upto": 0, "done": False}
    if progress["done"]:
        return False
    page = {at: entry for at, entry in (await store.page_after(progress["upto"])).items() if at <= end}
    for entry in page.values():
        if entry.topic == ACCOUNT_OPENED and stream == STREAM:
            await _take_username(players, entry.stream)
    rows = [row for entry in page.values() for row in _PASSES[stream](entry) if row.value is not None]
    written = [(index, key, (value or b"").decode()) for index, key, value in rows]
    body = orjson.dumps({"rows": written, "upto": max(page, default=end), "done": not page})
    await store.commit([EventRecord(stream, earlier[0].version + 1 if earlier else 1, NAMES_INDEXED, body)])
    players.renamed.add(key for index, key, _ in rows if index == IMPOSED_AT)
    return True


async def _take_username(players: PlayerRepository, id: str) -> None:
    if (player := await players.by_id(id)).unnamed:
        async with players.changing(player) as changes:
            if changes.player.unnamed:
                changes.rename(changes.player.username, by=None)
                await players.commit(changes.entries)
