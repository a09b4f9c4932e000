"""Compression, for those who take it."""

import gzip
import re

from starlette.requests import HTTPConnection

_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)


def takes_gzip(connection: HTTPConnection) -> bool:
    return bool(_GZIP.search(connection.headers.get("accept-encoding", "")))


def compressed(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)


def encoding_headers(gzipped: bool) -> dict[str, str]:
    return {"Vary": "Accept-Encoding"} | ({"Content-Encoding": "gzip"} if gzipped else {})
