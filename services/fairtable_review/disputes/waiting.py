"""Holds the list of cases that wait for an official until it changes."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress

from fairtable_proto.v1.review_pb2 import AwaitWaitingCasesRequest, AwaitWaitingCasesResponse
from fairtable_review.disputes.repository import ANYONE, CaseRepository
from fairtable_review.disputes.unread import LONGEST_WAIT
from fairtable_runtime.asyncutil import monotonic


async def await_waiting(
    cases: CaseRepository, look: Callable[[], Awaitable[bytes]], request: AwaitWaitingCasesRequest
) -> AwaitWaitingCasesResponse:
    until = monotonic() + min(request.wait_ms / 1000, LONGEST_WAIT)
    while True:
        change, listing = cases.next_change(ANYONE), await look()
        if (tag := hashlib.sha256(listing).hexdigest()[:16]) == request.unless:
            with suppress(TimeoutError):
                await asyncio.wait_for(change.wait(), until - monotonic())
                continue
        return AwaitWaitingCasesResponse(listing=listing, tag=tag)
