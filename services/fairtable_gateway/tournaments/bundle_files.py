"""Tournament records that have been put together, kept for a while because a whole hall asks for the same one."""

import asyncio
import os
import weakref
from collections.abc import AsyncIterator
from tempfile import TemporaryFile

MOST_GATHERED, MOST_KEPT, KEPT_SECONDS = 2, 4, 120
PIECE = 256 * 1024


class BundleFile:
    """A temporary file that many read at once. It goes when the last of them, and the cache, have let go."""

    def __init__(self) -> None:
        self.file = TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self.file.close)

    async def pieces(self) -> AsyncIterator[bytes]:
        offset = 0
        while piece := await asyncio.to_thread(os.pread, self.file.fileno(), PIECE, offset):
            offset += len(piece)
            yield piece


class BundleFiles:
    def __init__(self) -> None:
        self.gathering = asyncio.Semaphore(MOST_GATHERED)
        self._locks = weakref.WeakValueDictionary[str, asyncio.Lock]()
        self._kept: dict[bytes, BundleFile] = {}

    def lock_of(self, tournament: str) -> asyncio.Lock:
        """Those who ask together wait for the first, and then find its file."""
        return self._locks.setdefault(tournament, asyncio.Lock())

    def get(self, log_digest: bytes) -> BundleFile | None:
        return self._kept.get(log_digest)

    def keep(self, log_digest: bytes, bundle: BundleFile) -> None:
        self._kept[log_digest] = bundle
        if len(self._kept) > MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        asyncio.get_running_loop().call_later(KEPT_SECONDS, self._kept.pop, log_digest, None)
