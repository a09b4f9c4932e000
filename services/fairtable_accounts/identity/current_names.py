"""Names as they are now. Signed events keep the old ones, so whatever is made from them is corrected from here."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

import orjson

from fairtable_accounts.identity.player import ACCOUNT_CLOSED, CLOSED_NAME, PLAYER_CREATED, RENAMED, is_imposed
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_domain.display_names import name_key
from fairtable_domain.house_bots import HOUSE_BOTS
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_runtime.long_poll import seconds_to_hold
from fairtable_runtime.storage import LAST_KEY, EventRecord, EventStore, IndexRow

CHANGED_NAMES, IMPOSED_AT, BY_NAME = "nameplates", "name_imposed_at", "players_by_name"
NAMES_INDEXED = "names_indexed"
"""Holds the index rows of events that an earlier release stored without them."""
PAGE, MOST_NAMESAKES = 1000, 200


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic == RENAMED:
        yield IndexRow(CHANGED_NAMES, entry.stream, orjson.dumps(orjson.loads(entry.body)["name"]))
    elif entry.topic == ACCOUNT_CLOSED:
        yield IndexRow(CHANGED_NAMES, entry.stream, orjson.dumps(None))
    elif entry.topic == NAMES_INDEXED:
        yield from (IndexRow(name, key, value.encode()) for name, key, value in orjson.loads(entry.body)["rows"])
    yield from name_rows(entry)


def name_rows(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic in (PLAYER_CREATED, RENAMED):
        data = orjson.loads(entry.body)
        if "former" in data:
            yield IndexRow(BY_NAME, _prefix(data["former"]) + entry.stream, None)
        yield IndexRow(BY_NAME, _prefix(data["name"]) + entry.stream, b"")
        if entry.topic == RENAMED and is_imposed(data):
            yield IndexRow(IMPOSED_AT, entry.stream, b"%d" % data["at"])


def _prefix(name: str) -> str:
    """A key has no tab, so one name is never the start of another."""
    return f"{name_key(name)}\t"


async def changed_names(store: EventStore, players: Collection[str]) -> dict[str, str | None]:
    """Only for those who were renamed. None for a closed account."""
    rows = await store.get_many(CHANGED_NAMES, sorted(players)) if players else {}
    return {player: orjson.loads(name) for player, name in rows.items()}


async def names_now(store: EventStore, players: Collection[str]) -> dict[str, str]:
    return {player: name or CLOSED_NAME for player, name in (await changed_names(store, players)).items()}


@dataclass
class CurrentNamesRpc:
    store: EventStore
    players: PlayerRepository

    async def ListNewNames(self, request: pb.ListNewNamesRequest, context: Any) -> pb.ListNewNamesResponse:
        return pb.ListNewNamesResponse(names=await names_now(self.store, set(request.players)))

    async def AwaitRenamings(self, request: pb.AwaitRenamingsRequest, context: Any) -> pb.AwaitRenamingsResponse:
        """Whoever has missed some is given them all, in pages, and then what changed since the first page."""
        feed, (cursor, _, last) = self.players.renamed, request.after.partition("/")
        changed = None if last else await feed.since(cursor, seconds_to_hold(context))
        cursor, more = cursor if last else feed.cursor, False
        if changed is None:
            changed = [player for player, _ in await self.store.scan(CHANGED_NAMES, last, limit=PAGE)]
            more = len(changed) == PAGE
        names = await names_now(self.store, set(changed))
        imposed = await self.store.get_many(IMPOSED_AT, list(names)) if names else {}
        renamings = [
            pb.Renaming(player=id, name=name, imposed_at=int(imposed.get(id, 0))) for id, name in names.items()
        ]
        return pb.AwaitRenamingsResponse(renamings=renamings, more=more, next=f"{cursor}/{changed[-1] if more else ''}")

    async def ListNamesakes(self, request: pb.ListNamesakesRequest, context: Any) -> pb.ListNamesakesResponse:
        prefix = _prefix(request.name)
        rows = await self.store.scan(BY_NAME, prefix, prefix + LAST_KEY, limit=MOST_NAMESAKES)
        found = [key.removeprefix(prefix) for key, _ in rows]
        # A row outlasts a closing, and an earlier release's renaming.
        changed = await changed_names(self.store, found)
        present = [id for id in found if id not in changed or ((name := changed[id]) and _prefix(name) == prefix)]
        house = [id for id, (_, name) in HOUSE_BOTS.items() if _prefix(name) == prefix]
        return pb.ListNamesakesResponse(players=house + present)
