"""A search as a file: a spreadsheet, or the records themselves."""

import asyncio
import zipfile
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from datetime import UTC, datetime
from itertools import zip_longest

from fairtable_files.csv_export import write_csv
from fairtable_proto.v1.archive_pb2 import ArchivedMatch
from fairtable_runtime.rpc import ApiError

_COLUMNS = ("match", "game", "ended", "reason", "rated", "private", "tournament", "round")


def spreadsheet(rows: Sequence[ArchivedMatch]) -> bytes:
    seats = max((len(row.players) for row in rows), default=2)
    by_seat = [f"{column} {seat}" for seat in range(1, seats + 1) for column in ("player", "name", "place")]
    return write_csv([[*_COLUMNS, *by_seat], *(_cells(row, len(by_seat)) for row in rows)])


def _cells(row: ArchivedMatch, width: int) -> list[str | int | None]:
    ended = f"{_ended(row):%Y-%m-%dT%H:%M:%SZ}"
    flags = ["yes" if flag else "no" for flag in (row.rated, row.private)]
    seats = [cell for player, place in zip_longest(row.players, row.places) for cell in (player.id, player.name, place)]
    seats += [None] * (width - len(seats))
    return [row.match, row.game, ended, row.reason, *flags, row.tournament, row.round or None, *seats]


def _ended(row: ArchivedMatch) -> datetime:
    return datetime.fromtimestamp(row.ended_at // 1000, UTC)


class _ChunkBuffer:
    """What has been written and not yet sent. As it cannot seek, `zipfile` never goes back."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: bytes, /) -> int:
        self._written += data
        return len(data)

    def flush(self) -> None: ...

    def close(self) -> None: ...

    def take(self) -> bytes:
        taken, self._written = bytes(self._written), bytearray()
        return taken


async def zipped(rows: Sequence[ArchivedMatch], record_of: Callable[[str], Awaitable[bytes]]) -> AsyncIterator[bytes]:
    """One record at a time, so neither the gateway's memory nor the engines feel the size of an export."""
    buffer, missing, unavailable_games = _ChunkBuffer(), [], dict[str, str]()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("matches.csv", await asyncio.to_thread(spreadsheet, rows))
        for row in rows:
            try:
                if row.game in unavailable_games:
                    raise ApiError("unavailable", unavailable_games[row.game])
                record = await record_of(row.match)
            except ApiError as error:
                # The status has gone out by now, so the file itself must say what it lacks.
                missing.append(f"{row.match}: {error.detail}\n")
                if error.code == "unavailable":
                    unavailable_games[row.game] = error.detail
                continue
            await asyncio.to_thread(archive.writestr, f"{row.match}.jsonl", record)
            yield buffer.take()
        if missing:
            archive.writestr("MISSING.txt", "".join(missing))
    yield buffer.take()
