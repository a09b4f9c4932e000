"""Opening a case, and the stop of the clocks that may come with it."""

import asyncio
import secrets

import orjson

from fairtable_domain.display_names import tidy_text
from fairtable_domain.slow_games import is_slow
from fairtable_proto.v1.common_pb2 import Ruling
from fairtable_proto.v1.facts_pb2 import Table
from fairtable_proto.v1.review_pb2 import OpenCaseRequest
from fairtable_review.disputes.case import Case, Json
from fairtable_review.disputes.engine_client import EngineClient
from fairtable_review.disputes.password_resets import PasswordResets, events_in
from fairtable_review.disputes.permissions import CasePermissions
from fairtable_review.disputes.repository import CaseRepository, stops_of
from fairtable_runtime.asyncutil import now
from fairtable_runtime.outages import SITE, Outage, OutageWatch
from fairtable_runtime.retries import attempt
from fairtable_runtime.rpc import ApiError

CASES_PER_MATCH, STOPS_PER_MATCH, STOPS_PER_TOURNAMENT = 3, 1, 3
"""For each player."""
_TO_REACH_A_CASE = (SITE, "accounts", "tournaments")


class CaseOpener:
    def __init__(
        self,
        cases: CaseRepository,
        engines: EngineClient,
        arbiter_wait: int,
        outages: OutageWatch,
        resets: PasswordResets,
    ) -> None:
        self._cases, self._engines, self._resets = cases, engines, resets
        self._arbiter_wait, self._outages = arbiter_wait, outages
        self._lock = asyncio.Lock()
        self._put_off: dict[str, int] = {}
        """By case, the time to which outages have moved its lapse."""
        # Nothing tells how long this service was down, so a restart gives an arbiter the whole wait again.
        outages.heard_at = 0
        outages.on_end(self._give_back)

    def lapses_at(self, case: Case) -> int | None:
        due = case.lapses_at(self._arbiter_wait)
        return due and max(due, self._put_off.get(case.id, 0))

    def _give_back(self, part: str, outage: Outage) -> None:
        if part in _TO_REACH_A_CASE:
            self._put_off = {
                case.id: outage.end + min(due - outage.start, case.stop_lasts(self._arbiter_wait))
                for case in self._cases.waiting.values()
                if (due := self.lapses_at(case))
            }

    async def open(
        self, request: OpenCaseRequest, ground: str, permissions: CasePermissions, signer: str | None = None
    ) -> str:
        """`signer` is the key that speaks for a claimant who is locked out."""
        impersonation = ground == "impersonation"
        inspection = await self._engines.inspect(request.match, thorough=impersonation)
        claimant, text = request.claimant, tidy_text(request.text)
        players = players_of(inspection.table)
        if not any(player and player["id"] == claimant.id for player in players):
            raise ApiError("not_seated", "only a match's players can raise a case about it")
        if inspection.table.status == "seating":
            raise ApiError("not_started", "the match has not started")
        if request.seq > inspection.seq:
            raise ApiError("invalid", f"`seq`: the match has only {inspection.seq} events")
        settings = inspection.table.terms
        wants_stop = request.stop_clocks and bool(settings.tournament) and inspection.table.status == "playing"
        panel = await permissions.panel(settings.tournament) if settings.tournament else None
        resets = await self._resets.around(events_in(inspection), claimant.id) if impersonation else []
        async with self._lock:
            # The limits are the seat's, so moving to another browser does not renew them.
            about_match = await self._cases.listed_under(request.match)
            own = [c for c in about_match if c.complaint["by"]["id"] in c.holders_of_same_seat(claimant.id)]
            if signer:
                # Whoever has the account must not be able to use up the player's cases.
                own = [c for c in own if c.signer == signer]
            case = next((c for c in own if _repeats(c, request.key, text)), None)
            if case is None:
                self._check_limits(own)
                self._cases.shares.check(claimant.id, request.has_account, panel, locked_out=bool(signer))
                not_stopped = None
                if wants_stop and panel and not (panel.directors or panel.arbiters):
                    not_stopped = "no_arbiter"
                elif wants_stop and await self._has_no_stop_left(own, claimant.id, settings.tournament):
                    not_stopped = "limit"
                complaint = {
                    "type": "raised",
                    "at": now(),
                    "by": {"id": claimant.id, "name": claimant.name},
                    "match": request.match,
                    "game": settings.game,
                    "tournament": settings.tournament or None,
                    "round": settings.round or None,
                    "players": players,
                    "slow": is_slow(settings.clock),
                    "seq": request.seq or inspection.seq,
                    "ground": ground,
                    "text": text,
                    "receipts": [orjson.loads(receipt) for receipt in request.receipts],
                    "stops": wants_stop and not not_stopped,
                    "not_stopped": not_stopped,
                    "key": request.key,
                    "signer": signer,
                    "resets": [reset.model_dump() for reset in resets],
                }
                case = Case(f"c{now():013}{secrets.token_hex(6)}", (complaint,))
                await self._cases.add(
                    [(case.id, complaint)], staff=(*panel.directors, *panel.arbiters) if panel else ()
                )
        # A stop that came after the case's ruling would never end.
        async with self._cases.locked(case.id) as case:
            if case.complaint["stops"] and case.status == "open":
                # The claimant's words stay out of the record: they may tell of a hand.
                await self._apply_if_playing(case, Ruling(kind="pause", by=claimant, why="The arbiter was called."))
        return case.id

    async def run(self) -> None:
        """A round must not wait for ever on an arbiter who has not come, or has left."""
        while True:
            await asyncio.sleep(1)
            if self._outages.since(_TO_REACH_A_CASE) is not None:
                continue
            for case in list(self._cases.waiting.values()):
                if (due := self.lapses_at(case)) and due <= now():
                    with attempt(f"let case {case.id} lapse"):
                        why = "The arbiter did not rule in time." if case.arbiter else "No arbiter came."
                        await self._apply_if_playing(case, Ruling(kind="lapse", why=why))

    async def _apply_if_playing(self, case: Case, ruling: Ruling) -> None:
        ruling.id, ruling.case = f"{case.id}/{ruling.kind}", case.id
        await self._engines.apply_if_playing(case.match, ruling)

    def _check_limits(self, own: list[Case]) -> None:
        if any(case.waiting for case in own):
            raise ApiError("not_now", "you have a case open about this match; add a statement to it", "case_open")
        if len(own) >= CASES_PER_MATCH:
            raise ApiError("not_now", f"a player may raise {CASES_PER_MATCH} cases about one match", "too_many")

    async def _has_no_stop_left(self, own: list[Case], player: str, tournament: str) -> bool:
        in_tournament = await self._cases.listed_under(stops_of(player, tournament))
        in_match = sum(case.complaint["stops"] for case in own)
        return in_match >= STOPS_PER_MATCH or len(in_tournament) >= STOPS_PER_TOURNAMENT


def _repeats(case: Case, key: str, text: str) -> bool:
    return case.complaint["key"] == key if key else case.status == "open" and case.complaint["text"] == text


def players_of(table: Table) -> list[Json | None]:
    """A seat's absent holder counts, so that they can dispute their forfeit."""
    held = table.terms.reserved or [""] * len(table.players)
    return [
        {"id": seated.id or holder, "name": seated.name} if seated.id or holder else None
        for seated, holder in zip(table.players, held, strict=True)
    ]
