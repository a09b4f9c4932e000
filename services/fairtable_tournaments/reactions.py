"""What a table's news means for its tournament."""

from collections import defaultdict
from collections.abc import Sequence

from eventsourcing.persistence import Tracking

from fairtable_proto.v1.facts_pb2 import Fact, MatchAdvanced
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.storage.event_store import EventStore
from fairtable_tournament_log.dated import is_missed
from fairtable_tournaments.live_tournament import UnitOfWork
from fairtable_tournaments.repository import TournamentRepository
from fairtable_tournaments.views.ruling_impact import ruling_data


class MatchResultHandler:
    def __init__(self, store: EventStore, repository: TournamentRepository) -> None:
        self._store, self._repository = store, repository

    def wants(self, fact: Fact) -> bool:
        news = fact.match_advanced
        if news.tournament and news.ruling.kind not in ("pause", "lapse"):
            return True
        return bool(news.table.terms.tournament)

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        """Each tournament commits under its own lock, so the position follows. News heard twice changes nothing."""
        by_tournament: dict[str, list[MatchAdvanced]] = defaultdict(list)
        for fact in facts:
            news = fact.match_advanced
            by_tournament[news.tournament or news.table.terms.tournament].append(news)
        for id, heard in by_tournament.items():
            try:
                loaded = await self._repository.get(id)
            except ApiError as error:
                if error.code != "no_such_tournament":
                    raise
                continue
            async with loaded.unit_of_work() as work:
                for news in heard:
                    ruled = news.HasField("ruling") and news.match not in work.tournament.recalled
                    (_log_ruling if ruled else _log_table)(work, news)
            self._repository.retain(loaded)
        await self._store.commit([], position)


def _log_ruling(work: UnitOfWork, news: MatchAdvanced) -> None:
    ruling = news.ruling
    if news.match in work.tournament.by_match and news.seq > work.tournament.rulings.get(news.match, 0):
        source = {"match": news.match, "seq": news.seq, "hash": news.hash}
        timed_by_move = work.tournament.settings_of(work.tournament.by_match[news.match]).clock.per_move
        if ruling.kind == "add_time" and timed_by_move and work.tournament.rules_version < 2:
            # The time may be carried over, which a verifier of version 1 would take for a favour.
            work.add("upgraded", None, rules_version=2)
        work.add("ruled", ruling.by, **source, why=ruling.why, **ruling_data(work.tournament, news.match, ruling))


def _log_table(work: UnitOfWork, news: MatchAdvanced) -> None:
    source, ended = (
        {"match": news.match, "seq": news.seq, "hash": news.hash},
        news.table.status in ("over", "abandoned"),
    )
    if ended and news.match in work.tournament.closing and (news.table.next or not news.table.places):
        work.add("table_closed", None, **source, next=news.table.next or None)
    if (table := work.tournament.playing.get(news.match)) is None:
        return
    seated = [bool(player.id) for player in news.table.players]
    if news.seq == 1:
        if not table.opened:
            work.add("table_opened", None, **source)
    elif not ended:
        for (number, before), player in zip(list(table.players.items()), news.table.terms.reserved, strict=True):
            if player != before and news.seq > table.reassigned_at:
                work.add("seat_reassigned", None, **source, entrant=number, player=player)
    elif news.table.next:
        absent = [number for number, came in zip(table.players, seated, strict=True) if not came]
        work.add("table_replaced", None, **source, next=news.table.next, absent=absent)
    elif is_missed(work.tournament, table, places := table.places_from(seated, news.table.places)):
        came = [number for number, sat in zip(table.players, seated, strict=True) if sat]
        work.add("time_missed", None, **source, round=table.game.round, board=table.board, came=came)
    else:
        work.add("result", None, **source, places=list(places))
