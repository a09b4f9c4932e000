"""The page's built files, kept compressed in memory and read again when they are rebuilt."""

import hashlib
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from fastapi import Request, Response

from fairtable_gateway.http.compression import compressed, encoding_headers, takes_gzip
from fairtable_runtime.rpc import ApiError

FOLDER = Path(__file__).parents[1] / "page"
_CHUNK = re.compile(r"[A-Za-z0-9-]{1,40}-[A-Z0-9]{8}\.js")


class PageFile:
    def __init__(
        self, name: str | Path, media_type: str, caching: str = "no-cache", edit: Callable[[bytes], bytes] = bytes
    ) -> None:
        """`name` is in the page's folder, unless it is a whole path."""
        self._path, self._media_type, self._caching = FOLDER / name, media_type, caching
        self._edit = edit
        self._stamp: tuple[int, int] | None = None
        self._plain = self._gzipped = b""
        self._tag = ""

    def response(self, request: Request, status: int = 200) -> Response:
        self._refresh()
        # Weak, because one tag stands for both encodings.
        headers = {"ETag": f"W/{self._tag}", "Cache-Control": self._caching}
        if status == 200 and self._tag in request.headers.get("if-none-match", ""):
            return Response(None, 304, headers | encoding_headers(False))
        gzipped = takes_gzip(request)
        content = self._gzipped if gzipped else self._plain
        return Response(content, status, headers | encoding_headers(gzipped), self._media_type)

    def response_with(self, head: str) -> Response:
        """The document, with more markup at the end of its head."""
        self._refresh()
        return Response(self._plain.replace(b"</head>", f"{head}</head>".encode(), 1), media_type=self._media_type)

    def _refresh(self) -> None:
        try:
            found = self._path.stat()
            if (stamp := (found.st_mtime_ns, found.st_size)) == self._stamp:
                return
            self._plain = self._edit(self._path.read_bytes())
        except FileNotFoundError:
            raise ApiError("unavailable", f"{self._path.name} is not built; run `make page`") from None
        self._stamp, self._gzipped = stamp, compressed(self._plain)
        self._tag = f'"{hashlib.sha256(self._plain).hexdigest()[:20]}"'


def chunk(name: str) -> PageFile | None:
    """A piece of the script, if the present build has one of that name."""
    return _kept_chunk(name) if _CHUNK.fullmatch(name) and (FOLDER / "chunks" / name).is_file() else None


@lru_cache(maxsize=256)
def _kept_chunk(name: str) -> PageFile:
    # Its name holds a hash of its content.
    return PageFile(f"chunks/{name}", "text/javascript", "max-age=31536000, immutable")
