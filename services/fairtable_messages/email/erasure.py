"""Erases what is no longer needed: a roster's addresses once its tournament is over, and yesterday's counts."""

import asyncio
from typing import TYPE_CHECKING

from fairtable_messages.email.daily_limits import DAY_MS, DailyLimits
from fairtable_messages.email.roster_book import RosterBook, follow_entries
from fairtable_proto.v1.tournaments_pb2 import ListInviteesRequest
from fairtable_runtime.asyncutil import now
from fairtable_runtime.retries import attempt
from fairtable_runtime.rpc import call

if TYPE_CHECKING:
    from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceAsyncStub

EVERY_SECONDS = 3600
KEPT_UNCHANGED_MS = 90 * DAY_MS
"""Some tournaments are never started, and never cancelled."""


async def erase_when_due(book: RosterBook, limits: DailyLimits, tournaments: "TournamentsServiceAsyncStub") -> None:
    while True:
        with attempt("erase old addresses"):
            await limits.erase_old()
            for tournament, changed_at in (await book.last_changes()).items():
                with attempt("erase a roster's addresses"):
                    if changed_at + KEPT_UNCHANGED_MS < now():
                        await book.erase_tournament(tournament)
                        continue
                    async with book.changing(tournament) as rows:
                        asked = ListInviteesRequest(tournament=tournament)
                        follow_entries(rows, await call(tournaments.ListInvitees, asked))
        await asyncio.sleep(EVERY_SECONDS)
