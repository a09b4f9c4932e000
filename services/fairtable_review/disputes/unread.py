"""The cases that have news for a player of their match."""

from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.review_pb2 import AwaitUnreadCasesRequest, AwaitUnreadCasesResponse, UnreadCase
from fairtable_review.disputes.repository import CaseRepository
from fairtable_runtime.asyncutil import now
from fairtable_runtime.long_poll import long_poll

LONGEST_WAIT = 25.0
NEWS_LASTS_MS = 14 * 24 * 3600 * 1000
"""After that a decided case is no longer announced. The player's list still marks it."""


async def await_unread(cases: CaseRepository, request: AwaitUnreadCasesRequest) -> AwaitUnreadCasesResponse:
    async def read() -> AwaitUnreadCasesResponse:
        unread = await _unread(cases, request.player)
        tag = ",".join(f"{one.case}/{one.news}/{one.at}" for one in unread) or "none"
        return AwaitUnreadCasesResponse(cases=unread, tag=tag)

    seconds = min(request.wait_ms / 1000, LONGEST_WAIT)
    return await long_poll(read, lambda: cases.next_change(request.player), request.unless, seconds)


async def _unread(cases: CaseRepository, player: str) -> list[UnreadCase]:
    return [
        UnreadCase(
            case=case.id,
            match=case.match,
            game=case.complaint["game"],
            tournament=case.tournament,
            claimant=Player(**case.complaint["by"]),
            news=news["type"],
            at=news["at"],
        )
        for case in await cases.listed_under(player)
        if (news := case.news_for(player)) and (case.waiting or now() - news["at"] < NEWS_LASTS_MS)
    ]
