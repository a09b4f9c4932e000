"""An event's page. Whoever has the tournament's id may read it, with no spectator delay."""

from typing import Annotated

import orjson
from fastapi import APIRouter, Query, Request, Response

from fairtable_api.tournaments.event_page import EventPage, FormattedTexts, PageChanges, TextChanges
from fairtable_gateway.http.dependencies import (
    BackendsDep,
    CurrentIdentity,
    CurrentPlayer,
    LimitsDep,
    as_json,
    component,
)
from fairtable_gateway.http.rate_limits import EVENT_PICTURES, PAGE_CHANGES
from fairtable_gateway.http.revalidation import revalidated
from fairtable_gateway.matches.replay_routes import FILE_BODY
from fairtable_gateway.tournaments.picture_encoder import MOST_WAITING, PictureEncoder
from fairtable_proto.v1 import pages_pb2 as pb
from fairtable_proto.v1.site_pb2 import NoteAdminEventRequest
from fairtable_runtime.rpc import ApiError, call

PICTURE_KEPT_SECONDS = 3600

router = APIRouter(tags=["event pages"])


@router.get("/tournaments/{id}/page", response_model=EventPage)
async def get_event_page(id: str, request: Request, backends: BackendsDep) -> Response:
    """It is empty until a director writes it. The tournament's `page.tag` says when it has changed."""
    return await revalidated(request, (await call(backends.pages.GetPage, pb.GetPageRequest(tournament=id))).page)


@router.patch("/tournaments/{id}/page", response_model=EventPage)
async def edit_event_page(
    id: str, body: PageChanges, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """For directors, also after the tournament has ended."""
    limits.spend(PAGE_CHANGES, player.id)
    asked = pb.EditPageRequest(tournament=id, caller=player, texts=body.message(), revision=body.revision or "")
    return as_json((await call(backends.pages.EditPage, asked)).page)


@router.delete("/tournaments/{id}/page", response_model=EventPage)
async def remove_event_page(id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> Response:
    """Erases its texts and its picture. For directors, and the site's admins."""
    limits.spend(PAGE_CHANGES, player.id)
    removed = await call(backends.pages.RemovePage, pb.RemovePageRequest(tournament=id, caller=player))
    if removed.by_admin and (at := orjson.loads(removed.page)["removed_at"]):
        noted = NoteAdminEventRequest(by=player.id, kind="page_removed", key=f"{id} {at}", details={"tournament": id})
        await call(backends.site.NoteAdminEvent, noted)
    return as_json(removed.page)


@router.post("/page-previews", response_model=FormattedTexts)
async def preview_event_page(
    body: TextChanges, identity: CurrentIdentity, backends: BackendsDep, limits: LimitsDep
) -> Response:
    """The texts as a page would show them. It needs an account, and stores nothing."""
    if not identity.username:
        raise ApiError("no_account", "writing a page needs an account; POST /api/v1/accounts opens one")
    limits.spend(PAGE_CHANGES, identity.player.id)
    return as_json((await call(backends.pages.PreviewPage, pb.PreviewPageRequest(texts=body.message()))).formatted)


@router.get("/tournaments/{id}/page/picture", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}})
async def get_event_picture(
    id: str,
    backends: BackendsDep,
    limits: LimitsDep,
    v: Annotated[str, Query(max_length=64, description="From the page's `picture.path`. It allows caching.")] = "",
) -> Response:
    limits.charge(EVENT_PICTURES)
    jpeg = (await call(backends.pages.GetPicture, pb.GetPictureRequest(tournament=id))).jpeg
    # No shared cache may keep it, since it can be unlisted or removed.
    caching = {"Cache-Control": f"private, max-age={PICTURE_KEPT_SECONDS}"} if v else {}
    return Response(jpeg, media_type="image/jpeg", headers=caching | {"X-Robots-Tag": "noindex"})


@router.put("/tournaments/{id}/page/picture", response_model=EventPage, openapi_extra={"requestBody": FILE_BODY})
async def set_event_picture(
    id: str,
    request: Request,
    player: CurrentPlayer,
    backends: BackendsDep,
    limits: LimitsDep,
    encoder: Annotated[PictureEncoder, component(PictureEncoder)],
) -> Response:
    """The body is a JPEG, PNG, WebP or GIF file. Only its pixels are kept, upright and encoded afresh."""
    await call(backends.pages.CheckEditor, pb.CheckEditorRequest(tournament=id, caller=player))
    with limits.place_in_queue("uploaded pictures", MOST_WAITING):
        picture = await encoder.encode(await request.body())
    asked = pb.SetPictureRequest(tournament=id, caller=player, picture=picture)
    return as_json((await call(backends.pages.SetPicture, asked)).page)


@router.delete("/tournaments/{id}/page/picture", response_model=EventPage)
async def remove_event_picture(id: str, player: CurrentPlayer, backends: BackendsDep, limits: LimitsDep) -> Response:
    limits.spend(PAGE_CHANGES, player.id)
    return as_json((await call(backends.pages.SetPicture, pb.SetPictureRequest(tournament=id, caller=player))).page)
