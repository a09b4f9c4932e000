"""Cases in the store, with those that wait for a ruling in memory."""

import asyncio
import re
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import orjson

from fairtable_review.disputes import notice_facts
from fairtable_review.disputes.case import Case, Json
from fairtable_review.disputes.case_shares import CaseShares
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import LAST_KEY, EventRecord, EventStore, IndexRow, Tracking

WAITING, BY_SUBJECT = "waiting_cases", "filed_cases"
ANYONE = ""
"""As the player of `next_change`, it stands for every case."""
_ID = re.compile("c[0-9]{13}[0-9a-f]{12}")
"""It begins with its time, so that ids sort by age."""


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if not entry.topic.startswith("case_"):
        return
    step, id = orjson.loads(entry.body), entry.stream
    if step["type"] in ("raised", "appealed", "ruled", "withdrawn"):
        yield IndexRow(WAITING, id, b"" if step["type"] in ("raised", "appealed") else None)
    under = [step["by"]["id"]] if step["by"] else []
    if step["type"] == "raised":
        under += [step["match"], *(player["id"] for player in step["players"] if player)]
        under += [stops_of(step["by"]["id"], step["tournament"])] if step["stops"] else []
    elif step["type"] == "reassigned":
        under += [player["id"] for player in step["players"] if player]
    for subject in set(under):
        yield IndexRow(BY_SUBJECT, f"{subject} {id}", b"")


def stops_of(player: str, tournament: str) -> str:
    return f"stops/{player}/{tournament}"


class CaseRepository:
    def __init__(self, store: EventStore) -> None:
        self._store = store
        self.waiting: dict[str, Case] = {}
        self.shares = CaseShares()
        self._writing = asyncio.Lock()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._changes: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    @asynccontextmanager
    async def locked(self, id: str) -> AsyncIterator[Case]:
        """A match's cases share one lock, because an appeal in one changes who may rule in the others."""
        async with self._locks.setdefault((await self.case(id)).match, asyncio.Lock()):
            yield await self.case(id)

    def next_change(self, player: str) -> asyncio.Event:
        """Set when a case about one of the player's matches next gains a step."""
        return self._changes.setdefault(player, asyncio.Event())

    async def load_waiting(self) -> None:
        self.waiting = {id: await self.case(id) for id, _ in await self._store.scan(WAITING)}
        for case in self.waiting.values():
            self.shares.update(case)

    async def case(self, id: str) -> Case:
        if _ID.fullmatch(id) and (entries := await self._store.read(id)):
            return Case(id, tuple(orjson.loads(entry.body) for entry in entries))
        raise no_such_case()

    async def listed_under(self, subject: str, limit: int = 100) -> list[Case]:
        """Under a player, a match or `stops_of`. The newest come first."""
        rows = await self._store.scan(BY_SUBJECT, f"{subject} ", f"{subject} {LAST_KEY}", limit=limit, desc=True)
        return [await self.case(key.rpartition(" ")[2]) for key, _ in rows]

    def waiting_of(self, player: str) -> list[Case]:
        """Those that count against their share. The newest come first."""
        return [self.waiting[id] for id in sorted(self.shares.held_by(player), reverse=True)]

    async def add(
        self, steps: Sequence[tuple[str, Json]], position: Tracking | None = None, staff: Collection[str] = ()
    ) -> None:
        """Each step with its case's id, in one commit. `staff` are told of it, besides the match's players."""
        async with self._writing:
            cases, entries = dict[str, Case](), []
            for id, step in steps:
                before = cases.get(id) or (Case(id, ()) if step["type"] == "raised" else await self.case(id))
                case = cases[id] = Case(id, (*before.steps, step))
                entries.append(EventRecord(id, len(case.steps), f"case_{step['type']}", orjson.dumps(step)))
                entries += notice_facts.records(before, case, staff)
            await self._store.commit(entries, position)
            for id, case in cases.items():
                self.shares.update(case)
                if case.waiting:
                    self.waiting[id] = case
                else:
                    self.waiting.pop(id, None)
                for player in (ANYONE, *case.past_and_present_parties):
                    if change := self._changes.pop(player, None):
                        change.set()


def no_such_case() -> ApiError:
    return ApiError("no_such_case", "there is no case with that id for you to see")
