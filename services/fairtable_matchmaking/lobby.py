"""The matches that have not ended, as the engines have reported them."""

import heapq
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from weakref import WeakValueDictionary

from fairtable_proto.v1.facts_pb2 import Fact, Table
from fairtable_runtime.asyncutil import Notifier, now
from fairtable_runtime.storage import EventRecord, EventStore, IndexRow

TABLE_CHANGED = "table_heard"
LIVE = "live"
ENDINGS = "endings"
"""Ended matches that the public must go on seeing as running, by the time until which it must."""


def event_of(fact: Fact) -> EventRecord:
    advanced = fact.match_advanced
    kept = Fact(at=fact.at, public_at=fact.public_at)
    kept.match_advanced.table.CopyFrom(advanced.table)
    return EventRecord(advanced.match, advanced.seq, TABLE_CHANGED, kept.SerializeToString())


def has_ended(table: Table) -> bool:
    return table.status in ("over", "abandoned")


def index(event: EventRecord) -> Iterator[IndexRow]:
    fact = Fact.FromString(event.body)
    ended = has_ended(fact.match_advanced.table)
    yield IndexRow(LIVE, event.stream, None if ended else event.body)
    if ended and fact.public_at > fact.at:
        yield IndexRow(ENDINGS, f"{fact.public_at:015} {event.stream}", event.body)


class Lobby:
    def __init__(self) -> None:
        self._tables: dict[str, Table] = {}
        self._withheld: dict[str, tuple[int, Table]] = {}
        self._lists: defaultdict[tuple[str, str], list[Table]] = defaultdict(list)
        """The listed tables by status and game, oldest first, so that a list costs the same however many there are."""
        self._of_player: dict[str, set[str]] = {}
        self._notifiers: WeakValueDictionary[str, Notifier] = WeakValueDictionary()

    async def load(self, store: EventStore) -> None:
        for _, body in await store.scan(LIVE) + await store.scan(ENDINGS, low=f"{now():015}"):
            self.apply(body)

    def __contains__(self, match: str) -> bool:
        return match in self._tables

    def notifier_for(self, player: str) -> Notifier:
        return self._notifiers.setdefault(player, Notifier())

    def apply(self, body: bytes) -> None:
        fact = Fact.FromString(body)
        table = fact.match_advanced.table
        involved = _involved_in(table)
        for player in involved | _involved_in(self._tables.get(table.match, table)):
            own = self._of_player.setdefault(player, set())
            (own.add if player in involved and not has_ended(table) else own.discard)(table.match)
            if not own:
                del self._of_player[player]
            if notifier := self._notifiers.get(player):
                notifier.notify()
        if (earlier := self._tables.pop(table.match, None)) and _listed(earlier):
            listed = self._lists[earlier.status, earlier.terms.game]
            del listed[bisect_left(listed, _creation_order(earlier), key=_creation_order)]
        if not has_ended(table):
            self._tables[table.match] = table
            if _listed(table):
                insort(self._lists[table.status, table.terms.game], table, key=_creation_order)
            return
        if fact.public_at > fact.at:
            running = Table(
                match=table.match,
                terms=table.terms,
                status="playing",
                players=table.players,
                created_at=table.created_at,
                listed_from=table.listed_from,
                creator=table.creator if table.HasField("creator") else None,
            )
            self._withheld = {match: held for match, held in self._withheld.items() if held[0] > now()}
            self._withheld[table.match] = fact.public_at, running

    def listing(self, status: str, game: str, player: str, limit: int, without: str = "") -> list[Table]:
        def wanted(table: Table) -> bool:
            return status in ("", table.status) and game in ("", table.terms.game)

        if player:
            own = (self._tables[match] for match in self._of_player.get(player, ()))
            return heapq.nlargest(limit, (t for t in own if wanted(t) and _concerns(t, player)), key=_creation_order)
        at = now()
        withheld = sorted(
            (t for until, t in self._withheld.values() if until > at and wanted(t) and _listed(t)), key=_creation_order
        )
        lists = [withheld, *(listed for listed in self._lists.values() if listed and wanted(listed[0]))]
        newest = heapq.merge(*map(reversed, lists), key=_creation_order, reverse=True)
        shown = (table for table in newest if table.listed_from <= at and not (without and _concerns(table, without)))
        return list(islice(shown, limit))


def _creation_order(table: Table) -> tuple[int, str]:
    return table.created_at, table.match


def _involved_in(table: Table) -> set[str]:
    return {table.creator.id, *table.terms.reserved, *(seated.id for seated in table.players)} - {""}


def _concerns(table: Table, player: str) -> bool:
    if any(seated.id == player for seated in table.players):
        return True
    return table.status == "seating" and (player == table.creator.id or player in table.terms.reserved)


def _listed(table: Table) -> bool:
    if table.terms.private:
        return False
    held = table.terms.reserved or [""] * table.terms.seats
    free = (not seated.id and not holder for seated, holder in zip(table.players, held, strict=True))
    return table.status != "seating" or any(free)
