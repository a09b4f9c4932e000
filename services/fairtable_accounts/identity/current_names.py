"""Names as they are now. A match keeps the names that its players sat down with, so lists are corrected from here."""

from collections.abc import Collection, Iterator

import orjson

from fairtable_accounts.identity.player import ACCOUNT_CLOSED, CLOSED_NAME, RENAMED
from fairtable_runtime.storage import EventRecord, EventStore, IndexRow

CHANGED_NAMES = "nameplates"


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic == RENAMED:
        yield IndexRow(CHANGED_NAMES, entry.stream, orjson.dumps(orjson.loads(entry.body)["name"]))
    elif entry.topic == ACCOUNT_CLOSED:
        yield IndexRow(CHANGED_NAMES, entry.stream, orjson.dumps(None))


async def changed_names(store: EventStore, players: Collection[str]) -> dict[str, str | None]:
    """Only for those who were renamed. None for a closed account."""
    rows = await store.get_many(CHANGED_NAMES, sorted(players)) if players else {}
    return {player: orjson.loads(name) for player, name in rows.items()}


async def names_now(store: EventStore, players: Collection[str]) -> dict[str, str]:
    return {player: name or CLOSED_NAME for player, name in (await changed_names(store, players)).items()}
