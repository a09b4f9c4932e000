"""Pictures, each drawn by a process of its own and then kept."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Literal, NamedTuple

from cachetools import LRUCache

from fairtable_gateway.webapp.picture_process import output_of
from fairtable_runtime.rpc import ApiError

DRAWING_SECONDS = 60
LARGEST_PICTURE = 8 * 1024 * 1024
MOST_KEPT = 32 * 1024 * 1024
MOST_WAITING = {"png": 16, "gif": 4}

Source = Callable[[], Awaitable[bytes]]


class ImageKey(NamedTuple):
    kind: Literal["png", "gif"]
    language: str
    match: str
    version: int
    """Grows whenever the match changes."""
    names: tuple[str, ...] = ()


class ImageCache:
    def __init__(self) -> None:
        self._kept: LRUCache[ImageKey, bytes] = LRUCache(MOST_KEPT, getsizeof=len)
        self._drawing: dict[ImageKey, asyncio.Task[bytes]] = {}
        # One for each kind, so that a link's preview never waits for an animation.
        self._locks = {kind: asyncio.Lock() for kind in MOST_WAITING}

    def has(self, key: ImageKey) -> bool:
        return key in self._kept or key in self._drawing

    async def picture(self, key: ImageKey, source: Source) -> bytes:
        """Drawn once, however many ask for it together."""
        if key in self._kept:
            return self._kept[key]
        if key not in self._drawing:
            if sum(other.kind == key.kind for other in self._drawing) >= MOST_WAITING[key.kind]:
                raise ApiError("full", "too many pictures are being drawn; try again in a moment")
            self._drawing[key] = asyncio.create_task(self._make(key, source))
        return await asyncio.shield(self._drawing[key])

    async def _make(self, key: ImageKey, source: Source) -> bytes:
        try:
            async with self._locks[key.kind]:
                picture = await _draw(key, await source())
        finally:
            del self._drawing[key]
        self._kept[key] = picture
        return picture


async def _draw(key: ImageKey, source: bytes) -> bytes:
    picture = await output_of("fairtable_pictures", key.kind, key.language, source=source, seconds=DRAWING_SECONDS)
    if len(picture) > LARGEST_PICTURE:
        raise ApiError(
            "too_large", f"the picture comes to more than {LARGEST_PICTURE >> 20} MiB; open the replay instead"
        )
    return picture
