"""What happens in a case after it is raised: statements, evidence, rulings and the appeal."""

import asyncio
import secrets
from weakref import WeakValueDictionary

from grpc import aio

from fairtable_api.disputes.responses import Consequences
from fairtable_domain.display_names import tidy_text
from fairtable_domain.rulings import DECISIVE, check_ruling
from fairtable_proto.v1.common_pb2 import Player, Ruling
from fairtable_proto.v1.review_pb2 import AdvanceCaseRequest
from fairtable_proto.v1.tournaments_pb2 import ForeseeRequest
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceStub
from fairtable_review.disputes.case import Case
from fairtable_review.disputes.engine_client import EngineClient, has_ended
from fairtable_review.disputes.evidence import evidence
from fairtable_review.disputes.permissions import CasePermissions
from fairtable_review.disputes.repository import CaseRepository, no_such_case
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.thread_pool import BoundedExecutor

MAX_STATEMENTS_EACH, MAX_LOOKS = 20, 100


class CaseCommands:
    def __init__(
        self, cases: CaseRepository, engines: EngineClient, tournaments: aio.Channel, host_keys: set[str]
    ) -> None:
        self._cases, self._engines, self._host_keys = cases, engines, host_keys
        self._tournaments = TournamentsServiceStub(tournaments)
        self._executor = BoundedExecutor("records", threads=1, queue=16)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def advance(self, request: AdvanceCaseRequest, permissions: CasePermissions) -> None:
        async with self._locks.setdefault(request.case, asyncio.Lock()):
            case, by = await self._cases.case(request.case), request.caller
            if request.HasField("rule"):
                await self._rule(case, request, permissions)
            elif request.HasField("take"):
                await permissions.check_may_rule(case)
                if (case.arbiter or {}).get("id") != by.id:
                    await self._add(case, "taken", by)
            elif not await permissions.may_see(case):
                raise no_such_case()
            elif not (request.key and any(step.get("key") == request.key for step in case.steps[1:])):
                await self._speak(case, request)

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
            await self._engines.apply_ruling(case.match, look)
        return await self._executor.run(evidence, inspection, seat, case.complaint["receipts"], self._host_keys)

    async def consequences(self, case: Case, ruling: Ruling) -> Consequences:
        inspection = await self._engines.inspect(case.match)
        table = inspection.table
        if ruling.kind in DECISIVE:
            check_ruling(
                ruling, len(table.players), all(player.id for player in table.players), has_ended(inspection), True
            )
            if case.tournament:
                request = ForeseeRequest(tournament=case.tournament, match=case.match, ruling=ruling)
                return Consequences.model_validate_json((await call(self._tournaments.Foresee, request)).consequences)
        rated = table.terms.rated and ruling.kind in DECISIVE
        return Consequences(token="none", rated=rated, later_rounds=0, dependents=[], shifts=[], reopens=False)

    async def _speak(self, case: Case, request: AdvanceCaseRequest) -> None:
        by = request.caller
        if request.HasField("appeal"):
            if by.id not in case.parties or case.status != "ruled":
                raise ApiError("not_now", "a player of the match may appeal once, after the ruling", "no_appeal")
            await self._add(case, "appealed", by, text=tidy_text(request.appeal), key=request.key)
        elif not case.waiting:
            raise ApiError("not_now", "this case has been ruled on", "case_decided")
        elif sum(step["by"]["id"] == by.id for step in case.of_type("said")) >= MAX_STATEMENTS_EACH:
            raise ApiError("not_now", f"each may make {MAX_STATEMENTS_EACH} statements in a case", "too_many")
        else:
            await self._add(case, "said", by, text=tidy_text(request.say), key=request.key)

    async def _rule(self, case: Case, request: AdvanceCaseRequest, permissions: CasePermissions) -> None:
        await permissions.check_official(case)
        asked, by = request.rule, request.caller
        # An earlier try may have reached the engine.
        await self._engines.catch_up(case.match)
        case = await self._cases.case(case.id)
        words = by.id, asked.kind, tidy_text(asked.why), list(asked.places) if asked.kind == "result" else []
        if any((r["by"]["id"], r["kind"], r["text"], r["places"] or []) == words for r in case.rulings):
            return
        await permissions.check_may_rule(case)
        ruling = Ruling()
        ruling.CopyFrom(asked)
        ruling.MergeFrom(Ruling(id=f"{case.id}/{len(case.rulings) + 1}", case=case.id, by=by, why=words[2]))
        foreseen = await self.consequences(case, ruling)
        if (foreseen.later_rounds or foreseen.dependents) and request.foreseen != foreseen.token:
            detail = "later rounds depend on this result; look at the consequences, and send their `token`"
            raise ApiError("not_now", detail, "consequences_unseen")
        if not foreseen.dependents:
            ruling.ClearField("branch")
        elif ruling.branch not in ("replay", "stand"):
            raise ApiError("not_now", "say whether the branch is to `replay` or to `stand`", "branch_needed")
        await self._engines.apply_ruling(case.match, ruling)

    async def _add(self, case: Case, type: str, by: Player, **fields: str) -> None:
        await self._cases.add([(case.id, {"type": type, "at": now(), "by": {"id": by.id, "name": by.name}} | fields)])
