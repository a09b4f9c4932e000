"""The RPCs of events' pages. Whoever has a tournament's id may read its page, and its directors may change it."""

import logging
from dataclasses import dataclass
from typing import Any

from grpc import aio

from fairtable_proto.v1 import pages_pb2 as pb
from fairtable_proto.v1.accounts_pb2 import GetProfileRequest
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_proto.v1.pages_pb2_grpc import PagesServiceServicer
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournaments.commands.base import Command
from fairtable_tournaments.event_page.content import texts_in
from fairtable_tournaments.event_page.pages import EventPages
from fairtable_tournaments.repository import TournamentRepository
from fairtable_tournaments.views import as_json

log = logging.getLogger(__name__)


@dataclass
class PagesRpc(PagesServiceServicer):
    repository: TournamentRepository
    pages: EventPages
    accounts: aio.Channel

    async def GetPage(self, request: pb.GetPageRequest, context: Any) -> pb.GetPageResponse:
        await self.repository.get(request.tournament)
        return pb.GetPageResponse(page=await self.pages.as_json(request.tournament))

    async def PreviewPage(self, request: pb.PreviewPageRequest, context: Any) -> pb.PreviewPageResponse:
        return pb.PreviewPageResponse(formatted=as_json(await self.pages.preview(texts_in(request.texts))))

    async def EditPage(self, request: pb.EditPageRequest, context: Any) -> pb.EditPageResponse:
        await self._check_director(request)
        await self.pages.edit(request.tournament, request.caller.id, texts_in(request.texts), request.revision)
        return pb.EditPageResponse(page=await self.pages.as_json(request.tournament))

    async def RemovePage(self, request: pb.RemovePageRequest, context: Any) -> pb.RemovePageResponse:
        if by_admin := not await self._directs(request):
            asked = GetProfileRequest(player=request.caller.id)
            if "admin" not in (await call(AccountsServiceStub(self.accounts).GetProfile, asked)).roles:
                raise ApiError("forbidden", "a page is removed by its tournament's directors, or by an admin")
            log.info("admin %s removes the page of tournament %s", request.caller.id, request.tournament)
        await self.pages.remove(request.tournament, by_admin)
        return pb.RemovePageResponse(page=await self.pages.as_json(request.tournament), by_admin=by_admin)

    async def CheckEditor(self, request: pb.CheckEditorRequest, context: Any) -> pb.CheckEditorResponse:
        await self._check_director(request)
        return pb.CheckEditorResponse()

    async def SetPicture(self, request: pb.SetPictureRequest, context: Any) -> pb.SetPictureResponse:
        await self._check_director(request)
        if request.HasField("picture"):
            await self.pages.set_picture(request.tournament, request.caller.id, request.picture)
        else:
            await self.pages.remove_picture(request.tournament)
        return pb.SetPictureResponse(page=await self.pages.as_json(request.tournament))

    async def GetPicture(self, request: pb.GetPictureRequest, context: Any) -> pb.GetPictureResponse:
        await self.repository.get(request.tournament)
        if (jpeg := await self.pages.picture(request.tournament)) is None:
            raise ApiError("not_found", "this tournament has no picture")
        return pb.GetPictureResponse(jpeg=jpeg)

    async def GetLinkPreview(self, request: pb.GetLinkPreviewRequest, context: Any) -> pb.GetLinkPreviewResponse:
        loaded = await self.repository.get(request.tournament)
        settings, (summary, excerpt) = loaded.public.settings, loaded.page
        preview = pb.GetLinkPreviewResponse(name=settings.name, game=settings.game, private=settings.private)
        # A chat app's servers fetch the preview and keep it, and nobody chose to tell them.
        if not (settings.private or loaded.live.settings.private):
            preview.excerpt = excerpt
            if summary and summary.picture:
                preview.picture_path, preview.picture_alt = summary.picture.path, summary.picture.alt
        return preview

    async def _directs(self, request: Command) -> bool:
        return (await self.repository.get(request.tournament)).live.role_of(request.caller.id) == "director"

    async def _check_director(self, request: Command) -> None:
        (await self.repository.get(request.tournament)).require_director(request.caller.id)
