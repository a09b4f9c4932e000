"""The deprecated RPCs. Each rewrites its request for the typed RPC that replaced it."""

from typing import Any

from fairtable_api.disputes.enums import BRANCH_CHOICES, GROUNDS, RULING_KINDS
from fairtable_proto.v1 import review_pb2 as pb
from fairtable_proto.v1.common_pb2 import Ruling
from fairtable_review.disputes.rpc import ReviewRpc


class ReviewRpcWithAdapters(ReviewRpc):
    async def RaiseCase(self, request: pb.RaiseCaseRequest, context: Any) -> pb.RaiseCaseResponse:
        typed = pb.OpenCaseRequest(
            match=request.match,
            claimant=request.claimant,
            seq=request.seq,
            ground=GROUNDS.get(request.ground, pb.GROUND_OTHER),
            text=request.text,
            receipts=request.receipts,
            stop_clocks=request.stop_clocks,
            key=request.key,
        )
        return pb.RaiseCaseResponse(case=(await self.OpenCase(typed, context)).case)

    async def AdvanceCase(self, request: pb.AdvanceCaseRequest, context: Any) -> pb.AdvanceCaseResponse:
        id, caller, key = request.case, request.caller, request.key
        match request.WhichOneof("step"):
            case "rule":
                ruling = pb.RuleOnCaseRequest(
                    case=id,
                    arbiter=caller,
                    ruling=_proposed(request.rule),
                    why=request.rule.why,
                    seats=request.rule.seats,
                    ms=request.rule.ms,
                    consequences_token=request.foreseen,
                )
                view = (await self.RuleOnCase(ruling, context)).case
            case "take":
                view = (await self.TakeCase(pb.TakeCaseRequest(case=id, arbiter=caller), context)).case
            case "appeal":
                appeal = pb.AppealCaseRequest(case=id, appellant=caller, text=request.appeal, key=key)
                view = (await self.AppealCase(appeal, context)).case
            case _:
                statement = pb.AddStatementRequest(case=id, author=caller, text=request.say, key=key)
                view = (await self.AddStatement(statement, context)).case
        return pb.AdvanceCaseResponse(case=view)

    async def GetConsequences(self, request: pb.GetConsequencesRequest, context: Any) -> pb.GetConsequencesResponse:
        typed = pb.PreviewRulingRequest(case=request.case, arbiter=request.arbiter, ruling=_proposed(request.ruling))
        return pb.GetConsequencesResponse(consequences=(await self.PreviewRuling(typed, context)).consequences)


def _proposed(ruling: Ruling) -> pb.ProposedRuling:
    kind = RULING_KINDS.get(ruling.kind, pb.RULING_KIND_UNSPECIFIED)
    branch = BRANCH_CHOICES.get(ruling.branch, pb.BRANCH_CHOICE_UNSPECIFIED)
    return pb.ProposedRuling(kind=kind, places=ruling.places, branch=branch)
