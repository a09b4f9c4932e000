"""The gRPC face of disputes."""

from collections.abc import Callable
from typing import Any

import orjson

from fairtable_proto.v1 import review_pb2 as pb
from fairtable_proto.v1.review_pb2_grpc import ReviewServiceServicer
from fairtable_review.disputes import views
from fairtable_review.disputes.commands import CaseCommands
from fairtable_review.disputes.engine_client import EngineClient
from fairtable_review.disputes.open_case import CaseOpener
from fairtable_review.disputes.permissions import CasePermissions
from fairtable_review.disputes.repository import CaseRepository, no_such_case

LONGEST_LIST = 100


class ReviewRpc(ReviewServiceServicer):
    def __init__(
        self,
        docket: CaseRepository,
        tables: EngineClient,
        complaints: CaseOpener,
        hearings: CaseCommands,
        standing: Callable[[str], CasePermissions],
    ) -> None:
        self._docket, self._tables, self._complaints = docket, tables, complaints
        self._hearings, self._standing = hearings, standing

    async def RaiseCase(self, request: pb.RaiseCaseRequest, context: Any) -> pb.RaiseCaseResponse:
        standing = self._standing(request.claimant.id)
        return pb.RaiseCaseResponse(case=await self._shown(await self._complaints.open(request, standing), standing))

    async def GetCase(self, request: pb.GetCaseRequest, context: Any) -> pb.GetCaseResponse:
        return pb.GetCaseResponse(case=await self._shown(request.case, self._standing(request.reader)))

    async def ListCases(self, request: pb.ListCasesRequest, context: Any) -> pb.ListCasesResponse:
        standing = self._standing(request.reader)
        if request.queue:
            cases = [case for case in list(self._docket.waiting.values()) if await standing.may_rule(case)]
            cases.sort(key=lambda case: (not case.clocks_stopped, case.id))
        else:
            filed = await self._docket.filed_under(request.match or request.reader, LONGEST_LIST)
            cases = [case for case in filed if await standing.may_see(case)]
        return pb.ListCasesResponse(listing=orjson.dumps({"cases": [*map(views.listed, cases[:LONGEST_LIST])]}))

    async def AdvanceCase(self, request: pb.AdvanceCaseRequest, context: Any) -> pb.AdvanceCaseResponse:
        standing = self._standing(request.caller.id)
        await self._hearings.advance(request, standing)
        return pb.AdvanceCaseResponse(case=await self._shown(request.case, standing))

    async def GetEvidence(self, request: pb.GetEvidenceRequest, context: Any) -> pb.GetEvidenceResponse:
        seat, standing = request.seat if request.HasField("seat") else None, self._standing(request.arbiter.id)
        return pb.GetEvidenceResponse(
            evidence=await self._hearings.evidence(request.case, request.arbiter, seat, standing)
        )

    async def GetConsequences(self, request: pb.GetConsequencesRequest, context: Any) -> pb.GetConsequencesResponse:
        case = await self._docket.case(request.case)
        await self._standing(request.arbiter).check_may_rule(case)
        return pb.GetConsequencesResponse(
            consequences=orjson.dumps(await self._hearings.consequences(case, request.ruling))
        )

    async def CountOpenCases(self, request: pb.CountOpenCasesRequest, context: Any) -> pb.CountOpenCasesResponse:
        waiting = self._docket.waiting.values()
        return pb.CountOpenCasesResponse(count=sum(case.tournament == request.tournament for case in waiting))

    async def _shown(self, id: str, standing: CasePermissions) -> bytes:
        case = await self._docket.case(id)
        if not await standing.may_see(case):
            raise no_such_case()
        status = (await self._tables.inspect(case.match)).table.status
        return orjson.dumps(await views.whole(case, standing, status, self._complaints.patience))
