"""Uploaded pictures are encoded one at a time, behind a short queue."""

import asyncio

import orjson

from fairtable_gateway.webapp.picture_process import output_of
from fairtable_proto.v1.pages_pb2 import Picture
from fairtable_runtime.rpc import ApiError

MOST_WAITING, SECONDS = 4, 20


class PictureEncoder:
    def __init__(self) -> None:
        self._turn, self._waiting = asyncio.Lock(), 0

    async def encode(self, file: bytes) -> Picture:
        if self._waiting >= MOST_WAITING:
            raise ApiError("full", "too many pictures are being encoded; try again in a moment")
        self._waiting += 1
        try:
            async with self._turn:
                output = await output_of("fairtable_pictures.uploads", source=file, seconds=SECONDS)
        finally:
            self._waiting -= 1
        line, _, jpeg = output.partition(b"\n")
        said = orjson.loads(line)
        if not jpeg:
            raise ApiError("invalid", said["detail"], said["reason"])
        return Picture(jpeg=jpeg, **said)
