"""Keeps ratings equal to the fold of the public results, however late one comes or is corrected.

A result marks its place in the order as stale, and everything from there on is rated again, one page in each commit.
A result is usually the latest, so that is one match. After a restart the work goes on from the marks.
"""

from collections.abc import Sequence

import orjson

from fairtable_accounts.ratings.events import DUE, RESULTS, STALE, STREAM, RatedResult, Revision, result_of
from fairtable_accounts.ratings.leaderboard import PlayerRating, RatingChange, RatingIndex
from fairtable_accounts.ratings.model import Skill, after_match
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_runtime.storage import LAST_KEY, EventStore
from fairtable_runtime.storage.projection import Projection

PAGE = 200


class RatingProjector:
    def __init__(self, store: EventStore) -> None:
        self._store, self._leaderboard = store, RatingIndex(store)
        self.projection = Projection(store, self.step)

    async def step(self, at: int) -> bool:
        """Makes one commit, if there is anything to do at that time."""
        revision = Revision()
        if due := await self._store.scan(DUE, high=f"{at:015} {LAST_KEY}", limit=PAGE):
            for key, body in due:
                revision.count(key, result_of(Fact.FromString(body)))
        elif stale := await self._store.scan(STALE, limit=PAGE):
            await self._revise(revision, [key for key, _ in stale])
        else:
            return False
        last = await self._store.read(STREAM, limit=1, desc=True)
        await self._store.commit([revision.entry(last[0].version + 1 if last else 1)])
        return True

    async def _revise(self, revision: Revision, stale: Sequence[str]) -> None:
        game = stale[0].partition(" ")[0]
        rows = await self._store.scan(RESULTS, stale[0], f"{game} {LAST_KEY}", limit=PAGE + 1)
        page = [RatedResult(*orjson.loads(body)) for _, body in rows[:PAGE]]
        for key in stale:
            if key <= page[-1].key:
                revision.set_stale(key, False)
        if len(rows) > PAGE:
            revision.set_stale(rows[PAGE][0], True)
        for rating in await self._rate(revision, page):
            old = await self._leaderboard.rating(game, rating.player)
            # Whoever has played since keeps their rating until a later page comes to that match.
            if old != rating and (old is None or old.upto <= rating.upto):
                revision.set_rating(game, old, rating)

    async def _rate(self, revision: Revision, page: Sequence[RatedResult]) -> list[PlayerRating]:
        """Returns its players' ratings at the end of the page."""
        reached: dict[str, PlayerRating] = {}
        for result in page:
            before = [reached[id].skill if id in reached else await self._before(result, id) for id in result.players]
            after = after_match(before, result.places) if result.places else before
            for (id, name), old, new in zip(result.players.items(), before, after, strict=True):
                point = RatingChange(result.match, result.at, result.private, old, new)
                revision.set_point(result, id, point if result.places else None)
                reached[id] = PlayerRating(id, name, new, result.cursor)
        return list(reached.values())

    async def _before(self, result: RatedResult, player: str) -> Skill:
        points = await self._leaderboard.points(result.game, player, 1, before=result.cursor)
        return points[0].after if points else Skill()
