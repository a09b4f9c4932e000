"""What happens in a case after it is opened: statements, evidence, rulings and the appeal."""

import asyncio
import secrets
from collections.abc import Sequence
from weakref import WeakValueDictionary

from grpc import aio

from fairtable_api.disputes.responses import Consequences
from fairtable_domain.display_names import tidy_text
from fairtable_domain.match_settings import in_seconds
from fairtable_domain.rulings import check_ruling
from fairtable_proto.v1.common_pb2 import Player, Ruling
from fairtable_proto.v1.review_pb2 import AddStatementRequest, AppealCaseRequest, TakeCaseRequest
from fairtable_proto.v1.tournaments_pb2 import CheckLogRoomRequest, ForeseeRequest
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceStub
from fairtable_record.rulings import DECISIVE
from fairtable_review.disputes.case import Case, Json
from fairtable_review.disputes.engine_client import EngineClient, has_ended
from fairtable_review.disputes.evidence import evidence
from fairtable_review.disputes.password_resets import PasswordResets, events_in
from fairtable_review.disputes.permissions import CasePermissions, check_waiting
from fairtable_review.disputes.repository import CaseRepository
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import ApiError, call
from fairtable_runtime.thread_pool import BoundedExecutor

MAX_STATEMENTS_EACH, MAX_LOOKS = 20, 100
RENEW_AFTER_MS = 5000
"""Taking one's own case again keeps its clocks stopped for longer. Sooner than this, it is a repeat."""


class CaseCommands:
    def __init__(
        self,
        cases: CaseRepository,
        engines: EngineClient,
        tournaments: aio.Channel,
        host_keys: set[str],
        resets: PasswordResets,
    ) -> None:
        self._cases, self._engines, self._host_keys, self._resets = cases, engines, host_keys, resets
        self._tournaments = TournamentsServiceStub(tournaments)
        self._executor = BoundedExecutor("records", threads=1, queue=16)
        self._ruling: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def add_statement(self, request: AddStatementRequest, permissions: CasePermissions) -> None:
        async with self._cases.locked(request.case) as case:
            by = request.author
            await permissions.check_may_see(case)
            if case.has_key(request.key):
                return
            check_waiting(case)
            if sum(step["by"]["id"] == by.id for step in case.of_type("said")) >= MAX_STATEMENTS_EACH:
                raise ApiError("not_now", f"each may make {MAX_STATEMENTS_EACH} statements in a case", "too_many")
            await self._add(case, "said", by, text=tidy_text(request.text), key=request.key)

    async def mark_read(self, id: str, steps: int, permissions: CasePermissions) -> None:
        async with self._cases.locked(id) as case:
            reader = permissions.reader
            await permissions.check_may_see(case)
            steps = min(steps or len(case.shown_steps), len(case.shown_steps))
            if case.news_for(reader) and steps > case.steps_read_by(reader):
                await self._cases.add([(id, {"type": "read", "at": now(), "by": {"id": reader}, "steps": steps})])

    async def take(self, request: TakeCaseRequest, permissions: CasePermissions) -> None:
        async with self._cases.locked(request.case) as case:
            await permissions.check_may_rule(case)
            renews = case.clocks_stopped and now() - case.last_attended >= RENEW_AFTER_MS
            if renews or (case.arbiter or {}).get("id") != request.arbiter.id:
                await self._add(case, "taken", request.arbiter)

    async def rule(self, ruling: Ruling, consequences_token: str, permissions: CasePermissions) -> None:
        async with self._cases.locked(ruling.case) as case:
            await permissions.check_official(case)
            # An earlier try may have reached the engine.
            await self._engines.catch_up(case.match)
            case, ruling.why = await self._cases.case(case.id), tidy_text(ruling.why)
            if any(_repeats(ruling, made) for made in case.rulings):
                return
            await permissions.check_may_rule(case)
            ruling.id = f"{case.id}/{len(case.rulings) + 1}"
            consequences = await self.consequences(case, ruling)
            if (consequences.later_rounds or consequences.dependents) and consequences_token != consequences.token:
                detail = "later rounds depend on this result; look at the consequences, and send their `token`"
                raise ApiError("not_now", detail, "consequences_unseen")
            if not consequences.dependents:
                ruling.ClearField("branch")
            elif not ruling.branch:
                raise ApiError("not_now", "say whether the branch is to `replay` or to `stand`", "branch_needed")
            await self._apply(case, ruling)

    async def appeal(self, request: AppealCaseRequest, permissions: CasePermissions) -> None:
        async with self._cases.locked(request.case) as case:
            by = request.appellant
            await permissions.check_may_see(case)
            if case.has_key(request.key):
                return
            if by.id not in case.parties or case.status != "ruled":
                raise ApiError("not_now", "a player of the match may appeal once, after the ruling", "no_appeal")
            panel = await permissions.panel(case.tournament) if case.tournament else None
            self._cases.shares.check(by.id, request.has_account, panel)
            in_play = not has_ended(await self._engines.inspect(case.match))
            text, directors = tidy_text(request.text), panel.directors if panel else ()
            await self._add(case, "appealed", by, directors, text=text, key=request.key, in_play=in_play)

    async def withdraw(self, id: str, by: Player, permissions: CasePermissions) -> None:
        async with self._cases.locked(id) as case:
            await permissions.check_may_see(case)
            # A ruling or a stop may have reached the engine.
            await self._engines.catch_up(case.match)
            case = await self._cases.case(id)
            if any(step["by"]["id"] == by.id for step in case.of_type("withdrawn")):
                return
            check_waiting(case)
            if case.signer and case.status == "open":
                detail = "a locked-out player raised this case, so whoever has their account cannot withdraw it"
                raise ApiError("forbidden", detail)
            if not case.may_be_withdrawn_by(by.id):
                raise ApiError("forbidden", "only whoever raised a case, or appealed it, can withdraw it")
            if case.clocks_stopped:
                # It names no case, or this one would say that no ruling had come in time.
                restart = Ruling(id=f"{id}/withdrawn", kind="lapse", why="The case was withdrawn.")
                await self._engines.apply_if_playing(case.match, restart)
            await self._add(case, "withdrawn", by)

    async def evidence(self, id: str, arbiter: Player, seat: int | None, permissions: CasePermissions) -> bytes:
        case = await self._cases.case(id)
        await permissions.check_official(case)
        if seat is not None and seat >= len(case.complaint["players"]):
            raise ApiError("invalid", f"`seat`: there is no seat {seat}")
        inspection = await self._engines.inspect(case.match, thorough=True)
        if seat is not None and not has_ended(inspection):
            await permissions.check_may_rule(case)
            if len(case.of_type("looked")) >= MAX_LOOKS:
                raise ApiError("not_now", f"a case allows {MAX_LOOKS} looks at a running match", "too_many")
            why = "The arbiter looked at a seat's view."
            look = Ruling(id=secrets.token_hex(8), case=id, kind="look", by=arbiter, seats=[seat], why=why)
            await self._apply(case, look)
        events = events_in(inspection)
        resets = [reset for player in sorted(case.parties) for reset in await self._resets.around(events, player)]
        receipts = case.complaint["receipts"]
        return await self._executor.run(evidence, inspection, seat, receipts, self._host_keys, resets)

    async def consequences(self, case: Case, ruling: Ruling) -> Consequences:
        inspection = await self._engines.inspect(case.match)
        table = inspection.table
        if ruling.kind in DECISIVE:
            check_ruling(
                ruling, len(table.players), all(player.id for player in table.players), has_ended(inspection), True
            )
            if case.tournament:
                request = ForeseeRequest(tournament=case.tournament, match=case.match, ruling=ruling)
                request.on_appeal = case.status == "appealed"
                return Consequences.model_validate_json((await call(self._tournaments.Foresee, request)).consequences)
        rated = table.terms.rated and ruling.kind in DECISIVE
        replay = table.next if table.reason == "ruling" and ruling.kind in DECISIVE else ""
        return Consequences(
            token="none", rated=rated, later_rounds=0, dependents=[], shifts=[], reopens=False, replay=replay or None
        )

    async def _apply(self, case: Case, ruling: Ruling) -> None:
        """A tournament's log must take every ruling that is made, so it is asked first, about one at a time."""
        async with self._ruling.setdefault(case.tournament or case.match, asyncio.Lock()):
            if case.tournament:
                request = CheckLogRoomRequest(tournament=case.tournament, match=case.match, official=ruling.by.id)
                await call(self._tournaments.CheckLogRoom, request)
            await self._engines.apply_ruling(case.match, ruling)

    async def _add(self, case: Case, type: str, by: Player, staff: Sequence[str] = (), /, **fields: str | bool) -> None:
        step = {"type": type, "at": now(), "by": {"id": by.id, "name": by.name}} | fields
        await self._cases.add([(case.id, step)], staff=staff)


def _repeats(ruling: Ruling, made: Json) -> bool:
    content: Json = {"kind": ruling.kind, "text": ruling.why}
    if ruling.kind == "result":
        content["places"] = list(ruling.places)
    elif ruling.kind == "add_time":
        content |= {"seats": list(ruling.seats), "seconds": in_seconds(ruling.ms)}
    return made["by"]["id"] == ruling.by.id and content.items() <= made.items()
