"""What a table's news means for its tournament."""

from collections import defaultdict
from collections.abc import Sequence

from eventsourcing.persistence import Tracking

from fairtable_proto.v1.facts_pb2 import Fact, MatchAdvanced
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.storage.event_store import EventStore
from fairtable_tournaments.live_tournament import UnitOfWork
from fairtable_tournaments.repository import TournamentRepository
from fairtable_tournaments.views.ruling_impact import ruling_data


class MatchResultHandler:
    def __init__(self, store: EventStore, programme: TournamentRepository) -> None:
        self._store, self._programme = store, programme

    def wants(self, fact: Fact) -> bool:
        news = fact.match_advanced
        if news.tournament and news.ruling.kind not in ("pause", "lapse"):
            return True
        return bool(news.table.terms.tournament) and (news.seq == 1 or news.table.status in ("over", "abandoned"))

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        """Each tournament commits under its own lock, so the position follows. News heard twice changes nothing."""
        by_tournament: dict[str, list[MatchAdvanced]] = defaultdict(list)
        for fact in facts:
            news = fact.match_advanced
            by_tournament[news.tournament or news.table.terms.tournament].append(news)
        for id, heard in by_tournament.items():
            try:
                sitting = await self._programme.sitting(id)
            except ApiError as error:
                if error.code != "no_such_tournament":
                    raise
                continue
            async with sitting.page() as page:
                for news in heard:
                    (_minute_ruling if news.HasField("ruling") else _minute)(page, news)
            self._programme.shelve(sitting)
        await self._store.commit([], position)


def _minute_ruling(page: UnitOfWork, news: MatchAdvanced) -> None:
    table, ruling = page.tournament.by_match.get(news.match), news.ruling
    if table and news.seq > page.tournament.rulings.get(news.match, 0):
        source = {"match": news.match, "seq": news.seq, "hash": news.hash}
        page.add("ruled", ruling.by, **source, why=ruling.why, **ruling_data(table, ruling))


def _minute(page: UnitOfWork, news: MatchAdvanced) -> None:
    if (table := page.tournament.playing.get(news.match)) is None:
        return
    seated = [bool(player.id) for player in news.table.players]
    source = {"match": news.match, "seq": news.seq, "hash": news.hash}
    if news.seq == 1:
        if not table.opened:
            page.add("table_opened", None, **source)
    elif news.table.next:
        absent = [number for number, came in zip(table.players, seated, strict=True) if not came]
        page.add("table_replaced", None, **source, next=news.table.next, absent=absent)
    else:
        page.add("result", None, **source, places=list(table.places_from(seated, news.table.places)))
