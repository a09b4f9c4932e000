"""Plays for the house bots. A bot is given its own frames by the engine, as any player is, and nothing more."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import orjson
from grpc import aio

from fairtable_bots.fair_play.position_notes import PositionNotes
from fairtable_bots.worker_process import WorkerProcess
from fairtable_domain.house_bots import HOUSE_BOTS
from fairtable_domain.match_ids import engine_of
from fairtable_domain.match_settings import rules_named
from fairtable_proto.v1 import engine_pb2 as pb
from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.engine_pb2_grpc import EngineServiceStub
from fairtable_rules.analysis_parts import has_fair_play, has_positions
from fairtable_runtime.asyncutil import monotonic, spawn
from fairtable_runtime.retries import attempt
from fairtable_runtime.rpc import ApiError, call

Json = dict[str, Any]
THINKING_SECONDS = 0.5
RETRY_SECONDS, RESTING_SECONDS = 1, 2

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _HouseMatch:
    bots: list[str] = field(default_factory=list)
    due: bool = True
    busy: bool = False
    retry_at: float = 0


class HousePlayers:
    def __init__(self, engines: Mapping[str, aio.Channel], worker: WorkerProcess, notes: PositionNotes) -> None:
        self._engines = {name: EngineServiceStub(channel) for name, channel in engines.items()}
        self._worker, self._notes = worker, notes
        self._matches: dict[str, _HouseMatch] = {}
        self._to_retry: set[str] = set()

    def __contains__(self, match: str) -> bool:
        return match in self._matches

    def join(self, match: str, bots: list[str]) -> None:
        self._matches.setdefault(match, _HouseMatch()).bots = bots
        self._to_retry.add(match)

    def leave(self, match: str) -> None:
        self._matches.pop(match, None)

    def wake(self, match: str) -> None:
        if state := self._matches.get(match):
            state.due = True
            if not state.busy and monotonic() >= state.retry_at:
                state.busy = True
                spawn(self._play(match, state))

    async def run(self) -> None:
        """Retries what a restart or a failure left undone."""
        while True:
            self._to_retry = {match for match in self._to_retry if match in self._matches and self._matches[match].due}
            for match in self._to_retry:
                self.wake(match)
            await asyncio.sleep(RETRY_SECONDS / 2 if self._matches else RESTING_SECONDS)

    async def _play(self, match: str, state: _HouseMatch) -> None:
        try:
            while state.due and match in self._matches:
                state.due = False
                for bot in state.bots:
                    await self._take_turn(match, bot)
        except ApiError as error:
            if error.code == "game_not_installed":
                return self.leave(match)
            # Even after a refusal: the next turn starts from a fresh look, and chooses its move again.
            state.due, state.retry_at = True, monotonic() + RETRY_SECONDS
            self._to_retry.add(match)
        finally:
            state.busy = False

    async def _take_turn(self, match: str, bot: str) -> None:
        engine, (level, name) = self._engines[engine_of(match)], HOUSE_BOTS[bot]
        if not (seen := (await call(engine.Look, pb.LookRequest(match=match, player=bot))).frame):
            await call(engine.Sit, pb.SitRequest(match=match, player=Player(id=bot, name=name)))
            return
        if not (frame := orjson.loads(seen))["legal"]:
            return
        frames, rules = [frame], rules_named(frame["rules"])
        if not has_positions(rules):
            # A view need not tell the whole state: the cards that have gone by tell what is left, for one.
            looked = await call(engine.Look, pb.LookRequest(match=match, player=bot, recall=True))
            frames = [orjson.loads(earlier) for earlier in looked.history[: frame["seq"] - 1]] + frames
        action = await self._choose(frames, level)
        act = pb.Act(match=match, player=bot, step=frame["step"], action=action, key=secrets.token_hex(8))
        await call(engine.Play, pb.PlayRequest(act=act))
        # A game against the computer can be used to ask what it would play in another.
        if has_fair_play(rules):
            spawn(self._note(frame, rules.position_of(frame["view"]), action))

    async def _note(self, frame: Json, position: str, action: str) -> None:
        with attempt("note a house bot's move"):
            await self._notes.add(frame["rules"], "computer", [(position, action)], frame["id"])

    async def _choose(self, frames: list[Json], level: str) -> str:
        frame = frames[-1]
        # When many wait, each thinks less, so that all move in time.
        seconds = THINKING_SECONDS / (1 + self._worker.waiting)
        if frame["clocks"]:
            seconds = min(seconds, frame["clocks"][frame["you"]] / 30_000)
        with contextlib.suppress(ApiError):
            action: str = await self._worker.ask(frame["game"], "choose", frames, level, seconds, secrets.randbits(31))
            if action in frame["legal"]:
                return action
            log.error("the AI of %s chose %.60r, which is not legal", frame["game"], action)
        # A poor move is better than a table that waits for ever.
        return str(secrets.choice(frame["legal"]))
