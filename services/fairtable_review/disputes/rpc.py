"""The gRPC face of disputes."""

from collections.abc import Callable
from typing import Any, cast

from pydantic_core import to_json

from fairtable_api.disputes.responses import Cases
from fairtable_api.matches import Status
from fairtable_proto.v1 import review_pb2 as pb
from fairtable_proto.v1.review_pb2_grpc import ReviewServiceServicer
from fairtable_review.disputes import views
from fairtable_review.disputes.commands import CaseCommands
from fairtable_review.disputes.engine_client import EngineClient
from fairtable_review.disputes.open_case import CaseOpener
from fairtable_review.disputes.permissions import CasePermissions
from fairtable_review.disputes.repository import CaseRepository, no_such_case

MAX_LISTED = 100


class ReviewRpc(ReviewServiceServicer):
    def __init__(
        self,
        cases: CaseRepository,
        engines: EngineClient,
        opener: CaseOpener,
        commands: CaseCommands,
        permissions: Callable[[str], CasePermissions],
    ) -> None:
        self._cases, self._engines, self._opener = cases, engines, opener
        self._commands, self._permissions_of = commands, permissions

    async def RaiseCase(self, request: pb.RaiseCaseRequest, context: Any) -> pb.RaiseCaseResponse:
        permissions = self._permissions_of(request.claimant.id)
        return pb.RaiseCaseResponse(case=await self._view(await self._opener.open(request, permissions), permissions))

    async def GetCase(self, request: pb.GetCaseRequest, context: Any) -> pb.GetCaseResponse:
        return pb.GetCaseResponse(case=await self._view(request.case, self._permissions_of(request.reader)))

    async def ListCases(self, request: pb.ListCasesRequest, context: Any) -> pb.ListCasesResponse:
        permissions = self._permissions_of(request.reader)
        if request.queue:
            cases = [case for case in list(self._cases.waiting.values()) if await permissions.may_rule(case)]
            cases.sort(key=lambda case: (not case.clocks_stopped, case.id))
        else:
            filed = await self._cases.listed_under(request.match or request.reader, MAX_LISTED)
            cases = [case for case in filed if await permissions.may_see(case)]
        return pb.ListCasesResponse(listing=to_json(Cases(cases=[*map(views.summary, cases[:MAX_LISTED])])))

    async def AdvanceCase(self, request: pb.AdvanceCaseRequest, context: Any) -> pb.AdvanceCaseResponse:
        permissions = self._permissions_of(request.caller.id)
        await self._commands.advance(request, permissions)
        return pb.AdvanceCaseResponse(case=await self._view(request.case, permissions))

    async def GetEvidence(self, request: pb.GetEvidenceRequest, context: Any) -> pb.GetEvidenceResponse:
        seat, permissions = request.seat if request.HasField("seat") else None, self._permissions_of(request.arbiter.id)
        return pb.GetEvidenceResponse(
            evidence=await self._commands.evidence(request.case, request.arbiter, seat, permissions)
        )

    async def GetConsequences(self, request: pb.GetConsequencesRequest, context: Any) -> pb.GetConsequencesResponse:
        case = await self._cases.case(request.case)
        await self._permissions_of(request.arbiter).check_may_rule(case)
        return pb.GetConsequencesResponse(consequences=to_json(await self._commands.consequences(case, request.ruling)))

    async def CountOpenCases(self, request: pb.CountOpenCasesRequest, context: Any) -> pb.CountOpenCasesResponse:
        waiting = self._cases.waiting.values()
        return pb.CountOpenCasesResponse(count=sum(case.tournament == request.tournament for case in waiting))

    async def _view(self, id: str, permissions: CasePermissions) -> bytes:
        case = await self._cases.case(id)
        if not await permissions.may_see(case):
            raise no_such_case()
        status = cast(Status, (await self._engines.inspect(case.match)).table.status)
        return to_json(await views.detail(case, permissions, status, self._opener.arbiter_wait))
