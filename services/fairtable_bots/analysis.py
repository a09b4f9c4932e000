"""Evaluations and analyses. Each is worked out once, however many ask."""

import asyncio
import hashlib
from collections.abc import Callable, Coroutine, Sequence
from itertools import pairwise
from typing import Any

import orjson
from cachetools import LRUCache

from fairtable_bots.worker_process import WorkerProcess
from fairtable_domain.errors import refused_action, refused_by_rules
from fairtable_domain.frames import frame
from fairtable_domain.match_settings import game_named, rules_named
from fairtable_domain.record_files import verdict_of
from fairtable_record import Event, Match
from fairtable_rules import Decide, Over, RulesError
from fairtable_runtime.asyncutil import detach
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.thread_pool import BoundedExecutor

Json = dict[str, Any]
EVALUATION_SECONDS, EXPLORING_SECONDS = 0.05, 0.3
SECONDS_PER_MOVE, SECONDS_PER_MATCH = 0.03, 3
MAX_CACHED, MAX_ANALYSES = 2000, 4
MAX_ANALYSES_WITH_A_FILE = 2
"""Strangers' files must leave room for the games that were played here."""
MAX_FRAME_BYTES = 16 * 1024 * 1024
"""Every frame repeats the names, so a small file with huge ones could fill the memory."""


class Analyser:
    def __init__(self, worker: WorkerProcess) -> None:
        self._worker, self._analysing = worker, 0
        self._cache: LRUCache[str, asyncio.Task[bytes]] = LRUCache(MAX_CACHED)
        self._executor = BoundedExecutor("records", threads=1, queue=MAX_ANALYSES)

    async def evaluate(self, public: Json) -> bytes:
        async def work() -> bytes:
            return orjson.dumps({"seq": public["seq"], "chances": await self._chances(public, EVALUATION_SECONDS)})

        return await self._cached(public["hash"], work)

    async def analyse(self, record: bytes, uploaded: bool = False) -> bytes:
        most = MAX_ANALYSES_WITH_A_FILE if uploaded else MAX_ANALYSES
        return await self._cached(hashlib.sha256(record).hexdigest(), lambda: self._analyse(record, most))

    async def explore(self, game: str, position: str, moves: Sequence[str]) -> bytes:
        rules = rules_named(game)
        if rules.chance:
            raise ApiError("bad_table", f"{rules.title} has no analysis board")
        try:
            state, effects = rules.start(2, {"position": position} if position else {}), list[Json]()
        except RulesError as error:
            raise refused_by_rules("bad_table", error) from None
        try:
            for move in moves:
                awaited = rules.awaiting(state)
                played = rules.play(state, awaited.seats[0] if isinstance(awaited, Decide) else 0, move)
                state, effects = played.state, played.effects
        except RulesError as error:
            raise refused_action(error) from None
        awaited, view = rules.awaiting(state), rules.view(state, None)
        to_act = awaited.seats if isinstance(awaited, Decide) else ()
        places = awaited.places if isinstance(awaited, Over) else None
        outlook = {"chances": places and _final_chances(places), "best": None, "win_in": None}
        if to_act:
            outlook |= await self._worker.ask(game_named(game), "appraise", view["position"], EXPLORING_SECONDS) or {}
        legal = rules.legal(state, to_act[0]) if to_act else []
        return orjson.dumps(
            outlook | {"view": view, "effects": effects, "legal": legal, "to_act": to_act, "places": places}
        )

    async def _analyse(self, record: bytes, most: int) -> bytes:
        if self._analysing >= most:
            raise ApiError("full", "too many matches are being analysed; try again in a moment")
        self._analysing += 1
        try:
            frames = await self._executor.run(_public_frames, record)
            seconds = min(SECONDS_PER_MOVE, SECONDS_PER_MATCH / (len(frames) + 1))
            points = [{"seq": seen["seq"], "chances": await self._chances(seen, seconds)} for seen, _ in frames]
            remarks = []
            for (before, _), (after, event) in pairwise(frames):
                if event.type == "acted" and (position := before["view"].get("position")):
                    seat, played = event.data["seat"], event.data["action"]
                    remark = await self._worker.ask(after["game"], "remark", position, played, seconds)
                    if remark:
                        remarks.append({"seq": after["seq"], "seat": seat, "played": played} | remark)
            return orjson.dumps({"points": [point for point in points if point["chances"]], "remarks": remarks})
        finally:
            self._analysing -= 1

    async def _chances(self, public: Json, seconds: float) -> list[float] | None:
        if public["status"] not in ("playing", "paused"):
            return _final_chances(public["places"]) if public["places"] else None
        chances: list[float] | None = await self._worker.ask(public["game"], "chances", public, seconds)
        return chances

    async def _cached(self, key: str, work: Callable[[], Coroutine[Any, Any, bytes]]) -> bytes:
        task = self._cache[key] = self._cache.get(key) or detach(work())
        try:
            return await asyncio.shield(task)
        except ApiError:
            self._cache.pop(key, None)
            raise


def _public_frames(record: bytes) -> list[tuple[Json, Event]]:
    """Each new decision and the ending, with the event that led to it."""
    history: list[Match] = [match for match in verdict_of(record).history if match.full]
    decisions = [b for a, b in pairwise([None, *history]) if b and (not a or _decision(a) != _decision(b))]
    frames, size = [], 0
    for match in decisions:
        size += len(public := frame(match, None))
        if size > MAX_FRAME_BYTES:
            raise ApiError("bad_record", f"its frames come to more than {MAX_FRAME_BYTES >> 20} MiB", "long_game")
        frames.append((orjson.loads(public), match.last))
    return frames


def _decision(match: Match) -> object:
    return match.step, isinstance(match.awaiting, Decide), match.result


def _final_chances(places: Sequence[int]) -> list[float]:
    return [(place == 1) / max(1, places.count(1)) for place in places]
