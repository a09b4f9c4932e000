"""What a notice calls a tournament, its tables and its players."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from fairtable_api.common import Player
from fairtable_api.inbox import Notice
from fairtable_proto.v1.facts_pb2 import Fact, TablesNumbered
from fairtable_runtime.storage import EventRecord, EventStore, IndexRow
from fairtable_tournament_log.names import Renaming

NUMBERED = "tables_numbered"
_LABELS = "notice_labels"
"""By id: a tournament's name and whether it is cancelled, or a table's number."""


class Labels(NamedTuple):
    tournaments: dict[str, TablesNumbered]
    tables: dict[str, int]


def record_of(fact: Fact) -> EventRecord:
    numbered = fact.tables_numbered
    # A restore can bring a position round again, but not at the same time.
    return EventRecord(f"labels {fact.at} {fact.position}", 1, NUMBERED, numbered.SerializeToString())


def index(record: EventRecord) -> Iterator[IndexRow]:
    if record.topic == NUMBERED:
        numbered = TablesNumbered.FromString(record.body)
        yield from (IndexRow(_LABELS, match, b"%d" % number) for match, number in numbered.tables.items())
        numbered.ClearField("tables")
        yield IndexRow(_LABELS, numbered.tournament, numbered.SerializeToString())


class NoticeNames:
    def __init__(self, store: EventStore, renamings: Mapping[str, Renaming]) -> None:
        self._store, self._renamings = store, renamings

    async def labels(self, tournaments: Collection[str], matches: Collection[str] = ()) -> Labels:
        rows = await self._store.get_many(_LABELS, [*tournaments, *matches]) if tournaments else {}
        return Labels(
            {id: TablesNumbered.FromString(rows[id]) for id in tournaments if id in rows},
            {id: int(rows[id]) for id in matches if id in rows},
        )

    async def present(self, notices: Sequence[Notice]) -> list[Notice]:
        """With what their tournaments and players are called now."""
        known = (await self.labels({notice.tournament for notice in notices if notice.tournament})).tournaments
        return [
            notice.model_copy(update={"tournament_name": label.name})
            if (label := known.get(notice.tournament or ""))
            else notice
            for notice in map(self.renamed, notices)
        ]

    def renamed(self, notice: Notice) -> Notice:
        """With what its players are called now."""

        def present(player: Player) -> Player:
            renaming = self._renamings.get(player.id)
            # In a tournament it may be a name that the director gave, which only an admin overrules.
            return Player(id=player.id, name=renaming.name) if renaming and (renaming.imposed_at or own) else player

        own = not notice.tournament
        return notice.model_copy(update={"players": [*map(present, notice.players)]}) if notice.players else notice
