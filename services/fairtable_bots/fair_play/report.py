"""Puts the evidence together. The review service has decided who may have it, and that every game in it is over."""

import asyncio
import hashlib
from collections.abc import Sequence

from cachetools import LRUCache

from fairtable_api.disputes.fair_play import AskedPosition, FairPlay, PlayFigures, SeatFairPlay
from fairtable_bots.analysis_shares import AnalysisShares
from fairtable_bots.fair_play.estimates import OPENING_MOVES, agreement, mean_given_away, median, share
from fairtable_bots.fair_play.position_notes import PositionNotes
from fairtable_bots.worker_process import WorkerProcess
from fairtable_domain.match_settings import rules_named
from fairtable_proto.v1.bots_pb2 import Asker, AssessPlayRequest, PlayedGame, PlayedTurn
from fairtable_rules.analysis_parts import CanonicalForm, has_fair_play
from fairtable_runtime.asyncutil import detach
from fairtable_runtime.rpc import ApiError

MAX_CACHED, WAIT_SECONDS = 200, 5
TURNS_AT_ONCE = 10
"""So that a report keeps nobody at the analysis board waiting for long."""
MAX_ASSESSED = 150
"""Of one player's moves in one game. It is all of them, unless the table allows longer games than usual."""

Figures = list[tuple[PlayFigures, PlayFigures]]
"""By seat: of this game, and of earlier ones."""


class FairPlayReports:
    def __init__(self, worker: WorkerProcess, shares: AnalysisShares, notes: PositionNotes) -> None:
        self._worker, self._shares, self._notes = worker, shares, notes
        self._cache: LRUCache[bytes, asyncio.Task[Figures]] = LRUCache(MAX_CACHED)

    async def report(self, request: AssessPlayRequest) -> FairPlay:
        if not has_fair_play(rules := rules_named(request.game)):
            raise ApiError("not_now", "this game has no fair-play evidence", "no_fair_play")
        if (figures := await self._figures_if_ready(request)) is None:
            return FairPlay(ready=False, seats=[], incomplete=[])
        seats = []
        for seat, (history, (this_game, earlier_games)) in enumerate(zip(request.seats, figures, strict=True)):
            turns = [(turn, rules.canonical_form(turn.position)) for turn in history.game.turns]
            asked = [found for turn, form in turns if (found := await self._asked(request, turn, form))]
            advised = [one.followed for one in asked if one.advice and one.played and not one.common]
            seats.append(
                SeatFairPlay(
                    seat=seat,
                    this_game=this_game,
                    earlier_games=earlier_games,
                    turns=sum(turn.move > OPENING_MOVES for turn in history.game.turns),
                    asked=asked,
                    followed=share(sum(advised), len(advised)),
                )
            )
        return FairPlay(ready=True, seats=seats, incomplete=self._notes.incomplete_since(request.started_at))

    async def _figures_if_ready(self, request: AssessPlayRequest) -> Figures | None:
        """The work goes on between one call and the next."""
        key = hashlib.sha256(AssessPlayRequest(game=request.game, seats=request.seats).SerializeToString()).digest()
        task = self._cache[key] = self._cache.get(key) or detach(self._work_out(request))
        await asyncio.wait([task], timeout=WAIT_SECONDS)
        try:
            return task.result() if task.done() else None
        except ApiError:
            self._cache.pop(key, None)
            raise

    async def _work_out(self, request: AssessPlayRequest) -> Figures:
        with self._shares.place_for(Asker(id=request.reader, has_account=True)):
            figures = [
                (
                    await self._figures(request.game, [seat.game], seat.game.clock),
                    await self._figures(request.game, seat.earlier, seat.game.clock),
                )
                for seat in request.seats
            ]
            # Anyone can direct a tournament, and have any position played in it.
            positions = [(turn.position, None) for seat in request.seats for turn in _assessed(seat.game)]
            await self._notes.add(request.game, "replay", positions)
            return figures

    async def _figures(self, name: str, games: Sequence[PlayedGame], clock: str) -> PlayFigures:
        given_away, seconds = list[float](), list[float]()
        for game in games:
            turns = _assessed(game)
            for start in range(0, len(turns), TURNS_AT_ONCE):
                some = turns[start : start + TURNS_AT_ONCE]
                losses = await self._worker.ask(name, "assess", [(t.position, t.played, t.moves_left) for t in some])
                counted = [(turn, lost) for turn, lost in zip(some, losses or (), strict=False) if lost is not None]
                given_away += [lost for _, lost in counted]
                seconds += [turn.took / 1000 for turn, _ in counted if game.clock == clock]
        return PlayFigures(
            games=len(games),
            moves=sum(bool(turn.played) for game in games for turn in game.turns),
            agreement=agreement(given_away),
            given_away=mean_given_away(given_away),
            seconds=median(seconds),
        )

    async def _asked(
        self, request: AssessPlayRequest, turn: PlayedTurn, position: CanonicalForm
    ) -> AskedPosition | None:
        if not (notes := await self._notes.during(request.game, position.key, turn.start, turn.end, request.match)):
            return None
        known = await self._notes.during(request.game, position.key, 0, request.started_at - 1, request.match)
        played, advice = turn.played and position.canonical(turn.played), {n.advice for n in notes if n.advice}
        return AskedPosition(
            move=turn.move,
            after=(notes[0].at - turn.start) / 1000,
            routes=sorted({note.route for note in notes}),
            advice=sorted(turn.played if move == played else position.original(move) for move in advice),
            played=turn.played or None,
            followed=played in advice,
            common=turn.move <= OPENING_MOVES or bool(known),
            before_public=notes[0].at < turn.start + request.spectator_delay,
        )


def _assessed(game: PlayedGame) -> list[PlayedTurn]:
    return [turn for turn in game.turns[:MAX_ASSESSED] if turn.played and turn.move > OPENING_MOVES]
