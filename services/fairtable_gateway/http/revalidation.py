"""JSON that many fetch again and again: it has an ETag, and is compressed once for all of them."""

import asyncio
import hashlib

from cachetools import LRUCache
from fastapi import Response
from starlette.requests import HTTPConnection

from fairtable_gateway.http.compression import compressed, encoding_headers, takes_gzip

LEAST_COMPRESSED, MOST_ON_THE_LOOP = 1024, 32 * 1024
KEPT_BYTES = 16 * 1024 * 1024

_compressed: LRUCache[str, bytes] = LRUCache(KEPT_BYTES, len)


async def revalidated(connection: HTTPConnection, content: bytes) -> Response:
    """The tag is made from the very bytes that the reader gets, so it tells no more than they do."""
    tag = f'"{hashlib.sha256(content).hexdigest()[:32]}"'
    headers = {"ETag": f"W/{tag}", "Cache-Control": "private, no-cache"}
    if tag in (known := connection.headers.get("if-none-match", "")) or known == "*":
        return Response(status_code=304, headers=headers | encoding_headers(False))
    if gzipped := len(content) >= LEAST_COMPRESSED and takes_gzip(connection):
        content = _compressed.get(tag) or await _compress(tag, content)
    return Response(content, media_type="application/json", headers=headers | encoding_headers(gzipped))


async def _compress(tag: str, content: bytes) -> bytes:
    small = compressed(content) if len(content) <= MOST_ON_THE_LOOP else await asyncio.to_thread(compressed, content)
    if len(small) <= KEPT_BYTES:
        _compressed[tag] = small
    return small
