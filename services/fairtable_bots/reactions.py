"""Tracks the matches in which a house bot has a seat, and wakes it after each move there."""

from collections.abc import Iterator, Sequence

from fairtable_bots.house_players import HousePlayers
from fairtable_domain.house_bots import HOUSE_BOTS
from fairtable_proto.v1.facts_pb2 import Fact, Table
from fairtable_runtime.storage import EventRecord, EventStore, IndexRow, Tracking

SEATS_CHANGED, SEATED = "seats_heard", "seated"


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic == SEATS_CHANGED:
        yield IndexRow(SEATED, entry.stream, entry.body or None)


class BotSeatHandler:
    def __init__(self, store: EventStore, house: HousePlayers) -> None:
        self._store, self._house = store, house

    async def load(self) -> None:
        for match, bots in await self._store.scan(SEATED):
            self._house.join(match, bots.decode().split())

    def wants(self, fact: Fact) -> bool:
        advanced = fact.match_advanced
        return advanced.match in self._house or (advanced.HasField("table") and bool(_house_bots_at(advanced.table)))

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        entries = []
        for advanced in (fact.match_advanced for fact in facts):
            if advanced.HasField("table"):
                bots = [] if advanced.table.status in ("over", "abandoned") else _house_bots_at(advanced.table)
                entries.append(EventRecord(advanced.match, advanced.seq, SEATS_CHANGED, " ".join(bots).encode()))
        await self._store.commit(entries, position)
        for entry in entries:
            if entry.body:
                self._house.join(entry.stream, entry.body.decode().split())
            else:
                self._house.leave(entry.stream)
        for match in {fact.match_advanced.match for fact in facts}:
            self._house.wake(match)


def _house_bots_at(table: Table) -> list[str]:
    return sorted(HOUSE_BOTS.keys() & {*table.terms.reserved, *(player.id for player in table.players)})
