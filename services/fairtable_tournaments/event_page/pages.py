"""Reading and changing events' pages. The caller has checked who may."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator, Mapping, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import orjson
from eventsourcing.persistence import Tracking
from grpc import aio

from fairtable_api.tournaments.event_page import EventPage, FormattedTexts
from fairtable_domain.barred import barred_among
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_proto.v1.pages_pb2 import Picture
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.storage.event_store import LAST_KEY, EventStore
from fairtable_runtime.storage.recorder import IndexRow
from fairtable_runtime.thread_pool import BoundedExecutor
from fairtable_tournaments import notice_facts
from fairtable_tournaments.event_page import content
from fairtable_tournaments.event_page.picture_room import Upload, giving_way
from fairtable_tournaments.event_page.rows import AUTHORS, PAGES, PICTURES, UPLOADS, WRITTEN, PageInMemory, read_page
from fairtable_tournaments.repository import TournamentRepository
from fairtable_tournaments.views import as_json

P = ParamSpec("P")
T = TypeVar("T")

MOST_WAITING = 8
PICTURE = "picture"


def _in_turn(
    change: Callable[Concatenate["EventPages", P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate["EventPages", P], Coroutine[Any, Any, T]]:
    """One change at a time. Once begun it goes on if its caller leaves, or memory could differ from the disk."""

    @wraps(change)
    async def run(pages: "EventPages", /, *args: P.args, **kwargs: P.kwargs) -> T:
        await pages.changing.acquire()
        task = asyncio.create_task(change(pages, *args, **kwargs))
        task.add_done_callback(lambda _: pages.changing.release())
        return await asyncio.shield(task)

    return run


class EventPages:
    def __init__(self, store: EventStore, repository: TournamentRepository, accounts: aio.Channel) -> None:
        self._store, self._repository, self._accounts = store, repository, accounts
        self._formatter, self.changing = BoundedExecutor("pages", 1, MOST_WAITING), asyncio.Lock()

    async def as_json(self, id: str) -> bytes:
        return await self._store.get(PAGES, id) or as_json(content.EMPTY)

    async def picture(self, id: str) -> bytes | None:
        return await self._store.get(PICTURES, id)

    async def preview(self, texts: Mapping[str, str]) -> FormattedTexts:
        return await self._formatter.run(content.formatted, content.with_changes(content.NO_TEXTS, texts))

    @_in_turn
    async def edit(self, id: str, author: str, texts: Mapping[str, str], revision: str) -> None:
        page = await read_page(self._store, id)
        if not (changes := {part: text for part, text in texts.items() if text != getattr(page.texts, part)}):
            return
        if revision and revision != page.revision:
            raise ApiError("stale", "the page has changed since you read it; read it again", "page_changed")
        await self._refuse_if_barred(author)
        edited = await self._formatter.run(content.page_of, content.with_changes(page.texts, changes), page.picture)
        await self._save(id, edited, await self._authors(id) | dict.fromkeys(changes, author))

    @_in_turn
    async def set_picture(self, id: str, author: str, picture: Picture) -> None:
        await self._refuse_if_barred(author)
        await self._save_with_picture(
            id, await read_page(self._store, id), await self._authors(id) | {PICTURE: author}, picture
        )

    @_in_turn
    async def remove_picture(self, id: str) -> None:
        await self._erase(id, [PICTURE])

    @_in_turn
    async def remove(self, id: str, by_admin: bool) -> None:
        page = await read_page(self._store, id)
        if page.picture or page.texts != content.NO_TEXTS:
            await self._save(id, content.EMPTY.model_copy(update={"removed_at": now() if by_admin else None}), {})

    @_in_turn
    async def copy(self, source: str, target: str) -> None:
        """Gives one tournament the page and picture of another. It leaves alone a target that has a page."""
        page, authors = await read_page(self._store, source), await self._authors(source)
        if not content.summary_of(page) or await self._store.get(PAGES, target):
            return
        await self._save(target, page.model_copy(update={"picture": None}), authors)
        if page.picture and (jpeg := await self.picture(source)):
            picture = Picture(jpeg=jpeg, width=page.picture.width, height=page.picture.height)
            try:
                await self._save_with_picture(target, page, authors, picture)
            except ApiError as error:
                if error.reason != "too_many_pictures":
                    raise

    def wants(self, fact: Fact) -> bool:
        return fact.HasField("account_barred")

    @_in_turn
    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        """Erases what banned and closed accounts were the last to save. A fact heard twice changes nothing."""
        players = {player for fact in facts for player in fact.account_barred.players}
        written = {each: await self._store.scan(WRITTEN, f"{each} ", f"{each} {LAST_KEY}") for each in players}
        for player in await barred_among(self._accounts, filter(written.get, players)):
            for key, _ in written[player]:
                authors = await self._authors(id := key.split()[1])
                await self._erase(id, [part for part, author in authors.items() if author == player])
        await self._store.commit([], position)

    async def _refuse_if_barred(self, author: str) -> None:
        """A change that was under way must not follow the erasure."""
        if await barred_among(self._accounts, [author]):
            raise ApiError("forbidden", "this account is banned or closed")

    async def _authors(self, id: str) -> dict[str, str]:
        return dict(orjson.loads(await self._store.get(AUTHORS, id) or b"{}"))

    async def _erase(self, id: str, parts: Sequence[str]) -> None:
        page = await read_page(self._store, id)
        texts = content.with_changes(page.texts, {part: "" for part in parts if part != PICTURE})
        left = await self._formatter.run(content.page_of, texts, None if PICTURE in parts else page.picture)
        await self._save(id, left, {part: by for part, by in (await self._authors(id)).items() if part not in parts})

    async def _save_with_picture(self, id: str, page: EventPage, authors: dict[str, str], picture: Picture) -> None:
        organiser = (await self._repository.get(id)).live.organiser
        others = {key: Upload(*orjson.loads(row)) for key, row in await self._store.scan(UPLOADS) if key != id}
        if oldest := giving_way(others, organiser, self._repository.open):
            await self._erase(oldest, [PICTURE])
        shown = content.picture_of(id, picture).model_copy(update={"alt": page.texts.picture_alt})
        rows = [IndexRow(PICTURES, id, picture.jpeg), IndexRow(UPLOADS, id, orjson.dumps([now(), organiser]))]
        await self._save(id, page.model_copy(update={"picture": shown, "removed_at": None}), authors, rows)

    async def _save(self, id: str, page: EventPage, authors: dict[str, str], more: Sequence[IndexRow] = ()) -> None:
        loaded = await self._repository.get(id)
        notices = notice_facts.page_removal(loaded.live, page.removed_at) if page.removed_at else []
        await self._store.commit(notices, erasable=[*_rows(id, page, await self._authors(id), authors), *more])
        loaded.page = PageInMemory.of(page)
        loaded.changed.notify()


def _rows(id: str, page: EventPage, authors_before: dict[str, str], authors: dict[str, str]) -> Iterator[IndexRow]:
    yield IndexRow(PAGES, id, None if page == content.EMPTY else as_json(page))
    yield IndexRow(AUTHORS, id, orjson.dumps(authors) if authors else None)
    for player in {*authors_before.values(), *authors.values()}:
        yield IndexRow(WRITTEN, f"{player} {id}", b"" if player in authors.values() else None)
    if not page.picture:
        yield from (IndexRow(index, id, None) for index in (PICTURES, UPLOADS))
