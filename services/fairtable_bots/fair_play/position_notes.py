"""A note of each position that the computer has answered about: when, by which route, and its advice. Not who asked.

Nothing here knows which games are running, so no answer can differ for a position of one.
"""

import asyncio
import hashlib
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, get_args
from urllib.parse import quote, unquote

from fairtable_api.disputes.fair_play import AnalysisRoute
from fairtable_domain.match_settings import game_named, rules_named
from fairtable_rules.analysis_parts import FairPlay, has_fair_play
from fairtable_runtime.asyncutil import Notifier, now
from fairtable_runtime.retries import attempt
from fairtable_runtime.storage import LAST_KEY, EventStore, IndexRow
from fairtable_runtime.storage.recorder import ERASABLE
from fairtable_runtime.thread_pool import BoundedExecutor

ROUTES: tuple[AnalysisRoute, ...] = get_args(AnalysisRoute)
MOST_NOTES, KEPT_DAYS = 250_000, 30
"""For each route, so that a flood by one costs the others nothing."""
BY_POSITION, IN_ORDER = f"{ERASABLE}notes by position", f"{ERASABLE}notes in order"
WHOLE_SINCE = f"{ERASABLE}notes whole since"
PAGE, IDLE_SECONDS = 200, 3600

Advised = tuple[str, str | None]
"""A position, and the move that was given for it, if any."""


class Note(NamedTuple):
    at: int
    route: AnalysisRoute
    advice: str
    """In canonical form, or empty."""


class PositionNotes:
    def __init__(self, store: EventStore) -> None:
        self._store, self._overfull = store, Notifier()
        self._executor = BoundedExecutor("positions", threads=1, queue=16)
        self._oldest, self._next = dict.fromkeys(ROUTES, 0), dict.fromkeys(ROUTES, 0)
        self._whole_since = dict.fromkeys(ROUTES, now())

    async def load(self) -> None:
        for route in ROUTES:
            for numbers, newest in (self._oldest, False), (self._next, True):
                for key, _ in await self._store.scan(IN_ORDER, route, route + LAST_KEY, limit=1, desc=newest):
                    numbers[route] = _number_in(key) + newest
            if since := await self._store.get(WHOLE_SINCE, route):
                self._whole_since[route] = int(since)

    async def add(self, game: str, route: AnalysisRoute, positions: Sequence[Advised], match: str = "") -> None:
        """Returns once they are on disk. `match` is the running game that they were taken from, if any."""
        if not positions or not has_fair_play(rules := rules_named(game)):
            return
        work = partial(_canonical, rules, positions)
        # A whole game's positions would hold up the house bots' moves.
        forms = await self._executor.run(work) if len(positions) > 1 else work()
        at, rows = now(), []
        for position, advice in forms:
            # A repeat within a millisecond has the same key, and is one note.
            key = f"{route} {_word(position)} {at:015} {_word(advice)} {_tag(match)}"
            rows += [
                IndexRow(BY_POSITION, key, game_named(game).encode()),
                IndexRow(IN_ORDER, f"{route} {self._next[route]:015}", key.encode()),
            ]
            self._next[route] += 1
        await self._store.commit([], erasable=rows)
        if self._next[route] - self._oldest[route] > MOST_NOTES:
            self._overfull.notify()

    async def during(self, game: str, position: str, start: int, end: int, match: str) -> list[Note]:
        """The earliest first. Those from the match itself are left out: every spectator's page asks for its chances."""
        notes = []
        for route in ROUTES:
            prefix = f"{route} {_word(position)} "
            low, high = f"{prefix}{start:015}", f"{prefix}{end:015}{LAST_KEY}"
            for key, of_game in await self._store.scan(BY_POSITION, low, high, limit=PAGE):
                at, advice, source = key.removeprefix(prefix).split(" ")
                # The notes of an earlier release name no game.
                if of_game in (game.encode(), b"") and source != _tag(match):
                    notes.append(Note(int(at), route, unquote(advice)))
        return sorted(notes)

    def incomplete_since(self, at: int) -> list[AnalysisRoute]:
        return [route for route in ROUTES if self._whole_since[route] > at]

    async def run(self) -> None:
        """Deletes the notes that are too old or too many, and keeps the time from which none is missing."""
        while True:
            with attempt("delete old notes of analysed positions"):
                if await self._store.get(WHOLE_SINCE, ROUTES[0]) is None:
                    await self._store.commit([], erasable=[self._since_row(route) for route in ROUTES])
                for route in ROUTES:
                    while await self._delete_oldest(route):
                        pass
            await self._overfull.wait(IDLE_SECONDS)
            # Those that come meanwhile share one deletion.
            await asyncio.sleep(1)

    async def _delete_oldest(self, route: AnalysisRoute) -> bool:
        rows, oldest = list[IndexRow](), self._oldest[route]
        for key, value in await self._store.scan(IN_ORDER, f"{route} {oldest:015}", route + LAST_KEY, limit=PAGE):
            at = int(value.split()[2])
            if self._next[route] - _number_in(key) <= MOST_NOTES and now() - at <= KEPT_DAYS * 86_400_000:
                break
            rows += [IndexRow(IN_ORDER, key, None), IndexRow(BY_POSITION, value.decode(), None)]
            # Before they go, so that no reader finds them missing and the notes whole.
            oldest, self._whole_since[route] = _number_in(key) + 1, max(self._whole_since[route], at + 1)
        if rows:
            await self._store.commit([], erasable=[*rows, self._since_row(route)])
            self._oldest[route] = oldest
        return bool(rows)

    def _since_row(self, route: AnalysisRoute) -> IndexRow:
        return IndexRow(WHOLE_SINCE, route, b"%d" % self._whole_since[route])


def _canonical(rules: FairPlay, positions: Sequence[Advised]) -> list[tuple[str, str]]:
    forms = ((rules.canonical_form(position), advice) for position, advice in positions)
    return [(form.key, form.canonical(advice) if advice else "") for form, advice in forms]


def _word(text: str) -> str:
    """Spaces part the fields of a key, and a game's notation may have some."""
    return quote(text, safe="=")


def _number_in(key: str) -> int:
    return int(key.partition(" ")[2])


def _tag(match: str) -> str:
    """A match's id would lead to its players, and a private one's is an invitation."""
    return match and hashlib.sha256(match.encode()).hexdigest()[:8]
