"""The gRPC servicer for disputes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, cast

from pydantic_core import to_json

from fairtable_api.disputes.enums import BRANCH_CHOICES, GROUNDS, RULING_KINDS
from fairtable_api.disputes.responses import Cases
from fairtable_api.matches import Status
from fairtable_proto.v1 import review_pb2 as pb
from fairtable_proto.v1.common_pb2 import Ruling
from fairtable_proto.v1.review_pb2_grpc import ReviewServiceServicer
from fairtable_review.disputes import views
from fairtable_review.disputes.appeals import appeals_in
from fairtable_review.disputes.commands import CaseCommands
from fairtable_review.disputes.engine_client import EngineClient
from fairtable_review.disputes.fair_play import FairPlayEvidence
from fairtable_review.disputes.lockouts import Lockouts
from fairtable_review.disputes.open_case import CaseOpener
from fairtable_review.disputes.permissions import CasePermissions, PermissionsOf
from fairtable_review.disputes.repository import CaseRepository
from fairtable_review.disputes.unread import await_unread
from fairtable_review.disputes.waiting import await_waiting
from fairtable_runtime.rpc import ApiError

MAX_LISTED = 100


@dataclass
class ReviewRpc(ReviewServiceServicer):
    cases: CaseRepository
    engines: EngineClient
    opener: CaseOpener
    commands: CaseCommands
    permissions_of: PermissionsOf
    lockouts: Lockouts
    fair_play: FairPlayEvidence

    async def OpenCase(self, request: pb.OpenCaseRequest, context: Any) -> pb.OpenCaseResponse:
        permissions = self.permissions_of(request.claimant.id)
        id = await self.opener.open(request, _word("ground", GROUNDS, request.ground), permissions)
        return pb.OpenCaseResponse(case=await self._view(id, permissions))

    async def GetLockout(self, request: pb.GetLockoutRequest, context: Any) -> pb.GetLockoutResponse:
        return pb.GetLockoutResponse(lockout=to_json(await self.lockouts.get(request)))

    async def OpenLockoutCase(self, request: pb.OpenLockoutCaseRequest, context: Any) -> pb.OpenLockoutCaseResponse:
        return pb.OpenLockoutCaseResponse(lockout=to_json(await self.lockouts.open_case(request)))

    async def GetCase(self, request: pb.GetCaseRequest, context: Any) -> pb.GetCaseResponse:
        return pb.GetCaseResponse(case=await self._view(request.case, self.permissions_of(request.reader)))

    async def ListCases(self, request: pb.ListCasesRequest, context: Any) -> pb.ListCasesResponse:
        permissions = self.permissions_of(request.reader)
        if request.queue:
            cases = [case for case in list(self.cases.waiting.values()) if await permissions.may_rule(case)]
            cases.sort(key=lambda case: (not case.clocks_stopped, case.id))
        else:
            listed = await self.cases.listed_under(request.match or request.reader, MAX_LISTED)
            if not request.match:
                # However old, since the reader may have to withdraw one to raise another.
                own = self.cases.waiting_of(request.reader)
                kept = (own + [case for case in listed if case not in own])[:MAX_LISTED]
                listed = sorted(kept, key=lambda case: case.id, reverse=True)
            cases = [case for case in listed if await permissions.may_see(case)]
        summaries = [views.summary(case, request.reader) for case in cases[:MAX_LISTED]]
        return pb.ListCasesResponse(listing=to_json(Cases(cases=summaries)))

    async def AwaitUnreadCases(self, request: pb.AwaitUnreadCasesRequest, context: Any) -> pb.AwaitUnreadCasesResponse:
        return await await_unread(self.cases, request)

    async def MarkCaseRead(self, request: pb.MarkCaseReadRequest, context: Any) -> pb.MarkCaseReadResponse:
        permissions = self.permissions_of(request.reader)
        await self.commands.mark_read(request.case, request.steps, permissions)
        return pb.MarkCaseReadResponse(case=await self._view(request.case, permissions))

    async def AwaitWaitingCases(
        self, request: pb.AwaitWaitingCasesRequest, context: Any
    ) -> pb.AwaitWaitingCasesResponse:
        async def look() -> bytes:
            return (await self.ListCases(pb.ListCasesRequest(reader=request.reader, queue=True), context)).listing

        return await await_waiting(self.cases, look, request)

    async def AddStatement(self, request: pb.AddStatementRequest, context: Any) -> pb.AddStatementResponse:
        permissions = self.permissions_of(request.author.id)
        await self.commands.add_statement(request, permissions)
        return pb.AddStatementResponse(case=await self._view(request.case, permissions))

    async def TakeCase(self, request: pb.TakeCaseRequest, context: Any) -> pb.TakeCaseResponse:
        permissions = self.permissions_of(request.arbiter.id)
        await self.commands.take(request, permissions)
        return pb.TakeCaseResponse(case=await self._view(request.case, permissions))

    async def GetEvidence(self, request: pb.GetEvidenceRequest, context: Any) -> pb.GetEvidenceResponse:
        seat, permissions = request.seat if request.HasField("seat") else None, self.permissions_of(request.arbiter.id)
        evidence = await self.commands.evidence(request.case, request.arbiter, seat, permissions)
        return pb.GetEvidenceResponse(evidence=evidence)

    async def GetFairPlay(self, request: pb.GetFairPlayRequest, context: Any) -> pb.GetFairPlayResponse:
        case, permissions = await self.cases.case(request.case), self.permissions_of(request.reader)
        return pb.GetFairPlayResponse(fair_play=await self.fair_play.report(case, permissions))

    async def PreviewRuling(self, request: pb.PreviewRulingRequest, context: Any) -> pb.PreviewRulingResponse:
        case = await self.cases.case(request.case)
        await self.permissions_of(request.arbiter).check_may_rule(case)
        consequences = await self.commands.consequences(case, _ruling(request.ruling))
        return pb.PreviewRulingResponse(consequences=to_json(consequences))

    async def RuleOnCase(self, request: pb.RuleOnCaseRequest, context: Any) -> pb.RuleOnCaseResponse:
        permissions, ruling = self.permissions_of(request.arbiter.id), _ruling(request.ruling)
        ruling.MergeFrom(
            Ruling(case=request.case, by=request.arbiter, why=request.why, seats=request.seats, ms=request.ms)
        )
        await self.commands.rule(ruling, request.consequences_token, permissions)
        return pb.RuleOnCaseResponse(case=await self._view(request.case, permissions))

    async def AppealCase(self, request: pb.AppealCaseRequest, context: Any) -> pb.AppealCaseResponse:
        permissions = self.permissions_of(request.appellant.id)
        await self.commands.appeal(request, permissions)
        return pb.AppealCaseResponse(case=await self._view(request.case, permissions))

    async def WithdrawCase(self, request: pb.WithdrawCaseRequest, context: Any) -> pb.WithdrawCaseResponse:
        permissions = self.permissions_of(request.player.id)
        await self.commands.withdraw(request.case, request.player, permissions)
        return pb.WithdrawCaseResponse(case=await self._view(request.case, permissions))

    async def CountOpenCases(self, request: pb.CountOpenCasesRequest, context: Any) -> pb.CountOpenCasesResponse:
        waiting = self.cases.waiting.values()
        return pb.CountOpenCasesResponse(count=sum(case.tournament == request.tournament for case in waiting))

    async def GetAppeals(self, request: pb.GetAppealsRequest, context: Any) -> pb.GetAppealsResponse:
        await self.engines.catch_up(request.match)
        appeals = appeals_in(await self.cases.listed_under(request.match))
        return pb.GetAppealsResponse(against=appeals.against, last_word=appeals.last_word or "")

    async def _view(self, id: str, permissions: CasePermissions) -> bytes:
        case = await self.cases.case(id)
        await permissions.check_may_see(case)
        status = cast(Status, (await self.engines.inspect(case.match)).table.status)
        return to_json(await views.detail(case, permissions, status, self.opener.lapses_at(case)))


def _ruling(proposed: pb.ProposedRuling) -> Ruling:
    kind, branch = _word("kind", RULING_KINDS, proposed.kind), _word("branch", BRANCH_CHOICES, proposed.branch)
    return Ruling(kind=kind, places=proposed.places, branch=branch)


def _word(field: str, enum: Mapping[str, int], value: int) -> str:
    for word, known in enum.items():
        if known == value:
            return word
    raise ApiError("invalid", f"`{field}`: it is one of {', '.join(filter(None, enum))}")
