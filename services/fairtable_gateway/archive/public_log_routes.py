"""The public log of seals."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from fairtable_api.archive import Checkpoint, Leaves, MerkleProof
from fairtable_api.common import from_message
from fairtable_gateway.http.dependencies import BackendsDep, LimitsDep, as_json
from fairtable_gateway.http.rate_limits import LEAVES
from fairtable_proto.v1 import archive_pb2 as pb
from fairtable_record.canonical import LARGEST_NUMBER
from fairtable_runtime.rpc import call

Count = Annotated[int, Query(ge=0, le=LARGEST_NUMBER)]

router = APIRouter(prefix="/log", tags=["log"])


@router.get("/checkpoint", response_model=Checkpoint)
async def get_checkpoint(backends: BackendsDep) -> Response:
    """The log's size and root, signed now."""
    return as_json((await call(backends.archive.GetCheckpoint, pb.GetCheckpointRequest())).checkpoint)


@router.get("/leaves")
async def list_leaves(
    backends: BackendsDep,
    limits: LimitsDep,
    start: Count = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 1000,
    subject: Annotated[str, Query(pattern="^([0-9a-f]{64})?$", description="Only this match's seals.")] = "",
) -> Leaves:
    """From the index `start` on. A match's subject is the SHA-256 of `fairtable-subject-1 {id}`."""
    limits.charge(LEAVES)
    page = await call(backends.archive.ListLeaves, pb.ListLeavesRequest(start=start, limit=limit, subject=subject))
    return from_message(Leaves, page)


@router.get("/inclusion")
async def prove_inclusion(index: Count, size: Count, backends: BackendsDep) -> MerkleProof:
    """That the leaf at `index` is under the root of that size."""
    found = await call(backends.archive.ProveInclusion, pb.ProveInclusionRequest(index=index, size=size))
    return MerkleProof(proof=[node.hex() for node in found.proof])


@router.get("/consistency")
async def prove_consistency(old: Count, size: Count, backends: BackendsDep) -> MerkleProof:
    """That the log of `size` leaves begins with the log of `old` leaves."""
    found = await call(backends.archive.ProveConsistency, pb.ProveConsistencyRequest(old=old, size=size))
    return MerkleProof(proof=[node.hex() for node in found.proof])
