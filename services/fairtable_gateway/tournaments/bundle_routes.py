"""A whole tournament in one file."""

import asyncio
import hashlib
from collections import defaultdict
from collections.abc import AsyncIterator
from os import SEEK_END
from typing import IO, Annotated

import orjson
from fastapi import APIRouter, Depends, Response
from fastapi.responses import StreamingResponse

from fairtable_gateway.http.dependencies import Backends, BackendsDep, LimitsDep, component
from fairtable_gateway.http.rate_limits import BUNDLES, NEW_BUNDLES, CallerLimits
from fairtable_gateway.matches.views import fetch_record
from fairtable_gateway.tournaments.bundle_files import BundleFile, BundleFiles
from fairtable_gateway.tournaments.dependencies import TournamentReader
from fairtable_gateway.tournaments.downloads import saved_as
from fairtable_proto.v1.engine_pb2 import GetKeyRequest
from fairtable_proto.v1.tournaments_pb2 import GetSealedLogRequest
from fairtable_record import Event
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log import reducer
from fairtable_tournament_log.bundle.format import header, match_ids_in
from fairtable_tournament_log.state import Tournament

MOST_HELD = 64
"""How many may be waiting to be put together, or being sent."""
RECORDS_AT_ONCE, TRIES = 4, 4
EVENTS_AT_ONCE = 250
"""Of the log. So many of its longest lines still fit one message."""
PAST_THE_END = 2**32 - 1

router = APIRouter(tags=["tournaments"])
_held = asyncio.Semaphore(MOST_HELD)


async def _hold_place(limits: LimitsDep) -> AsyncIterator[None]:
    """It lasts until the answer has been sent."""
    with limits.charge_unless_full(BUNDLES), limits.place_in_queue("downloads of bundles", MOST_HELD):
        if _held.locked():
            raise ApiError("full", "too many bundles are being downloaded; try again later")
        async with _held:
            yield


@router.get("/tournaments/{id}/bundle", response_class=Response, dependencies=[Depends(_hold_place)])
async def get_bundle(
    id: str, backends: BackendsDep, limits: LimitsDep, files: Annotated[BundleFiles, component(BundleFiles)]
) -> Response:
    """The log and every record, as JSON Lines, once play is over and the spectator delay has passed."""
    # Whole before its first byte is sent, so a failure is a refusal, and a broken download lacks its stated length.
    for attempt in range(TRIES):
        await asyncio.sleep(attempt / 4)
        async with files.lock_of(id), files.gathering:
            bundle = await _current_bundle(id, backends, limits, files)
        if bundle:
            length = {"Content-Length": str(bundle.file.tell())}
            headers = await saved_as(TournamentReader(id, backends), ".jsonl") | length
            return StreamingResponse(bundle.pieces(), headers=headers, media_type="application/x-ndjson")
    raise ApiError("unavailable", "a ruling has yet to reach the tournament's log; try again in a moment")


async def _current_bundle(id: str, backends: Backends, limits: CallerLimits, files: BundleFiles) -> BundleFile | None:
    # The seal names the log's last event, and so stands for all of it.
    digest = hashlib.sha256(await _log_after(backends, id, PAST_THE_END)).digest()
    if not (bundle := files.get(digest)):
        limits.spend(NEW_BUNDLES, limits.caller.address_key)
        if not await _gather(backends, id, (bundle := BundleFile()).file):
            return None
        files.keep(digest, bundle)
    return bundle


async def _gather(backends: Backends, id: str, file: IO[bytes]) -> bool:
    """False if a record has a ruling that came after the log was read."""
    engine = max(backends.engines.values(), key=lambda engine: engine.up)
    successions = orjson.loads((await call(engine.stub.GetKey, GetKeyRequest())).successions)
    file.writelines([header(id), *(orjson.dumps(s) + b"\n" for s in successions)])
    log = _LogContents()
    while not log.sealed:
        part = await _log_after(backends, id, log.events)
        await asyncio.to_thread(log.read, part)
        await asyncio.to_thread(file.write, part)
    # Only now is its version known. A header is as long with one as with another.
    file.seek(0)
    file.write(header(id, log.tournament.rules_version))
    file.seek(0, SEEK_END)
    matches, rulings = log.matches, {match: log.rulings[match] for match in log.tournament.by_match}
    for start in range(0, len(matches), RECORDS_AT_ONCE):
        batch = matches[start : start + RECORDS_AT_ONCE]
        records = await asyncio.gather(*(_record(backends, match) for match in batch))
        if any(m in rulings and _rulings_in(record) != rulings[m] for m, record in zip(batch, records, strict=True)):
            return False
        await asyncio.to_thread(file.writelines, records)
    await asyncio.to_thread(file.flush)
    return True


async def _log_after(backends: Backends, id: str, events: int) -> bytes:
    """As the public sees it, for staff too: the records are not theirs any sooner."""
    request = GetSealedLogRequest(after=events, most=EVENTS_AT_ONCE)
    return await TournamentReader(id, backends).read(backends.tournaments.GetSealedLog, request)


async def _record(backends: Backends, match: str) -> bytes:
    try:
        return await fetch_record(backends, match, None)
    except ApiError as error:
        if error.code != "not_over":
            raise
        raise ApiError("not_now", "the bundle is given once every record is public", "not_finished") from None


class _LogContents:
    """What the rest of the file depends on, gathered as the log's parts come."""

    tournament: Tournament

    def __init__(self) -> None:
        self.events, self.sealed = 0, False
        self.matches: list[str] = []
        self.rulings: defaultdict[str, set[int]] = defaultdict(set)
        """By match, the seqs of its rulings."""

    def read(self, part: bytes) -> None:
        lines = part.splitlines()
        self.sealed = "prev" not in orjson.loads(lines[-1])
        for event in map(Event.stored, lines[:-1] if self.sealed else lines):
            if event.seq == 1:
                self.tournament = reducer.from_stored(event)
            else:
                reducer.apply(self.tournament, event)
            self.events = event.seq
            self.matches += match_ids_in(event.type, event.data)
            if event.type == "ruled":
                self.rulings[event.data["match"]].add(event.data["seq"])


def _rulings_in(record: bytes) -> set[int]:
    likely = (orjson.loads(line) for line in record.splitlines() if b'"ruled"' in line)
    return {event["seq"] for event in likely if event["type"] == "ruled"}
