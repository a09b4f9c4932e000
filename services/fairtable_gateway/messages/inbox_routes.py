"""Each player's notices."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from fairtable_api.inbox import MOST_NOTICES, InboxPage, ReadNotices
from fairtable_gateway.http.dependencies import BackendsDep, CurrentPlayer, LimitsDep, as_json
from fairtable_gateway.http.rate_limits import INBOX
from fairtable_proto.v1.inbox_pb2 import ListNoticesRequest, MarkNoticesReadRequest
from fairtable_runtime.rpc import call

router = APIRouter(tags=["inbox"])


@router.get("/me/inbox", response_model=InboxPage)
async def list_my_notices(
    player: CurrentPlayer,
    backends: BackendsDep,
    limits: LimitsDep,
    before: Annotated[int, Query(ge=0, lt=2**53, description="The `next` of the page before.")] = 0,
    limit: Annotated[int, Query(ge=1, le=MOST_NOTICES)] = MOST_NOTICES,
) -> Response:
    """Your notices, the newest first. A bot has none."""
    limits.spend(INBOX, player.id)
    request = ListNoticesRequest(player=player.id, before=before, limit=limit)
    return as_json((await call(backends.inbox.ListNotices, request)).page)


@router.post("/me/inbox/read", status_code=204)
async def mark_notices_read(body: ReadNotices, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> None:
    """Marks notices as read, on all your devices. An id that is not in your inbox is passed over."""
    limits.spend(INBOX, player.id)
    await call(backends.inbox.MarkNoticesRead, MarkNoticesReadRequest(player=player.id, ids=body.ids, upto=body.upto))
