"""Stores the ending of each match, and each correction of one."""

from collections.abc import Sequence

from fairtable_accounts.ratings.match_history import ENDING_RECEIVED, MatchHistory
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_runtime.storage import EventRecord, EventStore, Tracking


class EndingRecorder:
    def __init__(self, store: EventStore) -> None:
        self._store, self._history = store, MatchHistory(store)

    def wants(self, fact: Fact) -> bool:
        table = fact.match_advanced.table
        return table.status == "over" and not table.closed and all(player.id for player in table.players)

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        entries, latest = [], dict[str, Fact]()
        for fact in facts:
            match = fact.match_advanced.match
            earlier = latest.get(match)
            if earlier is None and fact.match_advanced.table.reason == "ruling":
                earlier = next(iter(await self._history.versions(match)), None)
            ending = latest[match] = _to_store(fact, earlier)
            entries.append(EventRecord(match, ending.match_advanced.seq, ENDING_RECEIVED, ending.SerializeToString()))
        await self._store.commit(entries, position)


def _to_store(fact: Fact, earlier: Fact | None) -> Fact:
    stored = Fact(at=fact.at, public_at=fact.public_at, match_advanced=fact.match_advanced)
    stored.match_advanced.ClearField("frame")
    if earlier is not None:
        # A correction takes the place of the ending, in every list and in the order of rating.
        stored.at, stored.public_at = earlier.at, max(earlier.public_at, fact.public_at)
    return stored
