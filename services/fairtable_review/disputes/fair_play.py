"""Fair-play evidence: who may have it, and which games go to the bots service for it."""

from cachetools import LRUCache
from grpc import aio

from fairtable_domain.match_settings import rules_named
from fairtable_proto.v1.archive_pb2 import SearchArchiveRequest
from fairtable_proto.v1.bots_pb2 import AssessPlayRequest, PlayedGame
from fairtable_proto.v1.bots_pb2_grpc import BotsServiceStub
from fairtable_record.players import is_house_bot
from fairtable_review.archive.match_index import MatchIndex
from fairtable_review.disputes.case import Case
from fairtable_review.disputes.engine_client import EngineClient, has_ended
from fairtable_review.disputes.permissions import CasePermissions
from fairtable_review.disputes.turns import GameTurns, turns_in
from fairtable_rules.analysis_parts import has_fair_play
from fairtable_runtime.rpc import ApiError, call
from fairtable_runtime.thread_pool import BoundedExecutor

EARLIER_GAMES, SEARCHED = 10, 100
MAX_CACHED, DEADLINE = 200, 15


class FairPlayEvidence:
    def __init__(self, engines: EngineClient, archive: MatchIndex, bots: aio.Channel) -> None:
        self._engines, self._archive, self._bots = engines, archive, BotsServiceStub(bots)
        self._executor = BoundedExecutor("records", threads=1, queue=16)
        self._finished: LRUCache[str, GameTurns] = LRUCache(MAX_CACHED)

    async def report(self, case: Case, permissions: CasePermissions) -> bytes:
        await permissions.check_official(case)
        if permissions.reader not in await permissions.hearers(case):
            raise ApiError("forbidden", "fair-play evidence is only for those who hear the case", "not_hearing")
        if not has_fair_play(rules_named(name := case.complaint["game"])):
            raise ApiError("not_now", "this game has no fair-play evidence", "no_fair_play")
        game = await self._turns(case.match)
        if permissions.reader in game.players | case.past_and_present_parties:
            raise ApiError("forbidden", "nobody is an arbiter of their own match", "own_match")
        request = AssessPlayRequest(
            game=name,
            match=case.match,
            reader=permissions.reader,
            started_at=game.started_at,
            spectator_delay=game.spectator_delay,
        )
        for player, own in zip(case.players, game.seats, strict=True):
            earlier = await self._earlier(name, player["id"], game.started_at) if player else []
            request.seats.add(game=own, earlier=earlier)
        return (await call(self._bots.AssessPlay, request, DEADLINE)).fair_play

    async def _earlier(self, game: str, player: str, before: int) -> list[PlayedGame]:
        """Only public games. Help against the computer is allowed, so those games say nothing of a player."""
        search = SearchArchiveRequest(player=player, game=game, until=before - 1, limit=SEARCHED)
        games: list[PlayedGame] = []
        for row in (await self._archive.search(search)).matches:
            players = [seated.id for seated in row.players]
            if len(games) < EARLIER_GAMES and row.places and not any(map(is_house_bot, players)):
                own = (await self._turns(row.match)).seats[players.index(player)]
                games += [own] if any(turn.played for turn in own.turns) else []
        return games

    async def _turns(self, match: str) -> GameTurns:
        if (turns := self._finished.get(match)) is None:
            if not has_ended(inspection := await self._engines.inspect(match, thorough=True)):
                raise ApiError("not_over", "fair-play evidence is given once the match is over")
            turns = self._finished[match] = await self._executor.run(turns_in, inspection.record)
        return turns
