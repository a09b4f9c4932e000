"""Holds the list of cases that wait for an official until it changes."""

import hashlib
from collections.abc import Awaitable, Callable

from fairtable_proto.v1.review_pb2 import AwaitWaitingCasesRequest, AwaitWaitingCasesResponse
from fairtable_review.disputes.repository import ANYONE, CaseRepository
from fairtable_review.disputes.unread import LONGEST_WAIT
from fairtable_runtime.long_poll import long_poll


async def await_waiting(
    cases: CaseRepository, look: Callable[[], Awaitable[bytes]], request: AwaitWaitingCasesRequest
) -> AwaitWaitingCasesResponse:
    async def read() -> AwaitWaitingCasesResponse:
        listing = await look()
        return AwaitWaitingCasesResponse(listing=listing, tag=hashlib.sha256(listing).hexdigest()[:16])

    seconds = min(request.wait_ms / 1000, LONGEST_WAIT)
    return await long_poll(read, lambda: cases.next_change(ANYONE), request.unless, seconds)
