"""A whole tournament in one file."""

import asyncio
from collections.abc import AsyncIterator
from tempfile import SpooledTemporaryFile
from typing import IO, Annotated

import orjson
from fastapi import APIRouter, Depends, Response
from fastapi.responses import StreamingResponse

from fairtable_gateway.http.dependencies import Backends, BackendsDep, LimitsDep
from fairtable_gateway.http.rate_limits import BUNDLES
from fairtable_gateway.matches.views import fetch_record
from fairtable_gateway.tournaments.dependencies import TournamentReader
from fairtable_gateway.tournaments.downloads import saved_as
from fairtable_proto.v1.engine_pb2 import GetKeyRequest
from fairtable_proto.v1.tournaments_pb2 import GetSealedLogRequest
from fairtable_record import Event
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log import reducer
from fairtable_tournament_log.bundle.format import header, match_ids_in

MOST_GATHERED, MOST_HELD = 2, 64
"""How many are put together at once, and how many may be waiting for that or being sent."""
RECORDS_AT_ONCE, TRIES = 4, 4
PIECE = 256 * 1024

router = APIRouter(tags=["tournaments"])
_gathering, _held = asyncio.Semaphore(MOST_GATHERED), asyncio.Semaphore(MOST_HELD)


async def _spool(limits: LimitsDep) -> AsyncIterator[IO[bytes]]:
    """It lasts until the answer has been sent."""
    limits.charge(BUNDLES)
    if _held.locked():
        raise ApiError("full", "too many bundles are being downloaded; try again later")
    async with _held:
        with SpooledTemporaryFile(PIECE) as file:
            yield file


@router.get("/tournaments/{id}/bundle", response_class=Response)
async def get_bundle(id: str, backends: BackendsDep, file: Annotated[IO[bytes], Depends(_spool)]) -> Response:
    """The log and every record, as JSON Lines, once play is over and the spectator delay has passed."""
    # Whole before its first byte is sent, so a failure is a refusal, and a broken download lacks its stated length.
    for attempt in range(TRIES):
        await asyncio.sleep(attempt / 4)
        async with _gathering:
            whole = await _gather(backends, id, file)
        if whole:
            headers = await saved_as(TournamentReader(id, backends), ".jsonl") | {"Content-Length": str(file.tell())}
            return StreamingResponse(_pieces(file), headers=headers, media_type="application/x-ndjson")
    raise ApiError("unavailable", "a ruling has yet to reach the tournament's log; try again in a moment")


async def _gather(backends: Backends, id: str, file: IO[bytes]) -> bool:
    """False if a record has a ruling that came after the log was read."""
    # As the public sees it, for staff too: the records are not theirs any sooner.
    log = await TournamentReader(id, backends).read(backends.tournaments.GetSealedLog, GetSealedLogRequest())
    matches, rulings, version = await asyncio.to_thread(_contents, log)
    engine = max(backends.engines.values(), key=lambda engine: engine.up)
    successions = orjson.loads((await call(engine.stub.GetKey, GetKeyRequest())).successions)
    file.seek(0)
    file.truncate()
    await asyncio.to_thread(
        file.writelines, [header(id, version), *(orjson.dumps(s) + b"\n" for s in successions), log]
    )
    for start in range(0, len(matches), RECORDS_AT_ONCE):
        batch = matches[start : start + RECORDS_AT_ONCE]
        records = await asyncio.gather(*(_record(backends, match) for match in batch))
        if any(m in rulings and _rulings_in(record) != rulings[m] for m, record in zip(batch, records, strict=True)):
            return False
        await asyncio.to_thread(file.writelines, records)
    return True


async def _record(backends: Backends, match: str) -> bytes:
    try:
        return await fetch_record(backends, match, None)
    except ApiError as error:
        if error.code != "not_over":
            raise
        raise ApiError("not_now", "the bundle is given once every record is public", "not_finished") from None


def _contents(log: bytes) -> tuple[list[str], dict[str, set[int]], int]:
    """The matches, the seqs of the rulings in each that still counts, and the version of the log's rules."""
    first, *others = events = [Event.stored(line) for line in log.splitlines()[:-1]]
    tournament = reducer.from_created(first)
    for event in others:
        reducer.apply(tournament, event)
    rulings: dict[str, set[int]] = {match: set() for match in tournament.by_match}
    for event in events:
        if event.type == "ruled" and event.data["match"] in rulings:
            rulings[event.data["match"]].add(event.data["seq"])
    matches = [match for event in events for match in match_ids_in(event.type, event.data)]
    return matches, rulings, tournament.rules_version


def _rulings_in(record: bytes) -> set[int]:
    likely = (orjson.loads(line) for line in record.splitlines() if b'"ruled"' in line)
    return {event["seq"] for event in likely if event["type"] == "ruled"}


async def _pieces(file: IO[bytes]) -> AsyncIterator[bytes]:
    file.seek(0)
    while piece := await asyncio.to_thread(file.read, PIECE):
        yield piece
