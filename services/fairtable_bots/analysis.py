"""Evaluations and analyses. Each is worked out once, however many ask, and its positions are then noted."""

import asyncio
import hashlib
from collections.abc import Callable, Coroutine, Sequence
from itertools import pairwise
from typing import Any

import orjson
from cachetools import LRUCache

from fairtable_bots.analysis_shares import OF_MATCHES, OF_POSITIONS, AnalysisShares
from fairtable_bots.fair_play.position_notes import PositionNotes
from fairtable_bots.worker_process import WorkerProcess
from fairtable_domain.errors import refused_action, refused_by_rules
from fairtable_domain.frames import frame
from fairtable_domain.match_settings import game_named, rules_named
from fairtable_domain.record_files import verdict_of
from fairtable_proto.v1.bots_pb2 import Asker
from fairtable_record import Event, Match
from fairtable_rules import Decide, Over, Rules, RulesError
from fairtable_rules.analysis_parts import has_ai, has_positions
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
    def __init__(self, worker: WorkerProcess, notes: PositionNotes) -> None:
        self._worker, self._notes, self._analysing = worker, notes, 0
        self._cache: LRUCache[str, asyncio.Task[bytes]] = LRUCache(MAX_CACHED)
        self._executor = BoundedExecutor("records", threads=1, queue=MAX_ANALYSES)
        self._positions = AnalysisShares("positions", OF_POSITIONS)
        self.match_shares = AnalysisShares("matches", OF_MATCHES)

    async def evaluate(self, public: Json, asker: Asker | None = None) -> bytes:
        async def work() -> bytes:
            with self._positions.place_for(asker, bool(public["tournament"])):
                chances = await self._chances(public, EVALUATION_SECONDS)
                if position := _open_position(public):
                    await self._notes.add(public["rules"], "chances", [(position, None)], public["id"])
                return orjson.dumps({"seq": public["seq"], "chances": chances})

        return await self._cached(public["hash"], work)

    async def analyse(self, record: bytes, uploaded: bool = False, asker: Asker | None = None) -> bytes:
        async def work() -> bytes:
            with self.match_shares.place_for(asker):
                return await self._analyse(record, MAX_ANALYSES_WITH_A_FILE if uploaded else MAX_ANALYSES)

        return await self._cached(hashlib.sha256(record).hexdigest(), work)

    async def explore(self, game: str, position: str, moves: Sequence[str], asker: Asker | None = None) -> bytes:
        rules = rules_named(game)
        if not has_positions(rules):
            raise ApiError("bad_table", f"{rules.title} has no analysis board")
        try:
            state = rules.from_position(position) if position else _start(rules)
        except RulesError as error:
            raise refused_by_rules("bad_table", error) from None
        effects = list[Json]()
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
        outlook: Json = {"chances": places and _final_chances(places), "best": None, "win_in": None}
        if to_act:
            with self._positions.place_for(asker):
                reached = rules.position_of(view)
                outlook |= await self._ask(game_named(game), "appraise", reached, EXPLORING_SECONDS) or {}
                await self._notes.add(rules.id, "board", [(reached, outlook["best"])])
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
            remarks, advice = [], dict.fromkeys(filter(None, (_open_position(seen) for seen, _ in frames)))
            for (before, _), (after, event) in pairwise(frames):
                if event.type == "acted" and (position := _position(before)):
                    seat, played = event.data["seat"], event.data["action"]
                    remark = await self._ask(after["game"], "remark", position, played, seconds)
                    if remark:
                        remarks.append({"seq": after["seq"], "seat": seat, "played": played} | remark)
                        advice[position] = remark["better"]
            if frames:
                await self._notes.add(frames[0][0]["rules"], "replay", [*advice.items()])
            return orjson.dumps({"points": [point for point in points if point["chances"]], "remarks": remarks})
        finally:
            self._analysing -= 1

    async def _chances(self, public: Json, seconds: float) -> list[float] | None:
        if public["status"] not in ("playing", "paused"):
            return _final_chances(public["places"]) if public["places"] else None
        chances: list[float] | None = await self._ask(public["game"], "chances", public, seconds)
        return chances

    async def _ask(self, game: str, function: str, *arguments: Any) -> Any:
        return await self._worker.ask(game, function, *arguments) if has_ai(game) else None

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


def _start(rules: Rules[Any]) -> Any:
    return rules.start(min(rules.seat_counts), next(iter(rules.modes.values())))


def _position(public: Json) -> str | None:
    rules = rules_named(public["rules"])
    return rules.position_of(public["view"]) if has_positions(rules) else None


def _open_position(public: Json) -> str | None:
    """None unless somebody is to move in it. A game's last move is followed by a moment in which nobody is."""
    return _position(public) if public["to_act"] or public["status"] == "paused" else None


def _decision(match: Match) -> object:
    return match.step, isinstance(match.awaiting, Decide), match.result


def _final_chances(places: Sequence[int]) -> list[float]:
    return [(place == 1) / max(1, places.count(1)) for place in places]
