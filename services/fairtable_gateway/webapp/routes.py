"""The web app. It draws every address itself, so each is given the same document."""

import asyncio

import orjson
from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from fairtable_gateway.http.csrf import is_api
from fairtable_gateway.http.dependencies import Backends, BackendsDep
from fairtable_gateway.matches.views import fetch_frame
from fairtable_gateway.webapp import named_files
from fairtable_gateway.webapp.game_files import SVG_POLICY, game_file
from fairtable_gateway.webapp.open_graph import preview_tags, series_tags, site_tag, tournament_tags
from fairtable_gateway.webapp.static_files import PageFile, chunk
from fairtable_proto.v1.pages_pb2 import GetLinkPreviewRequest
from fairtable_proto.v1.series_pb2 import GetSeriesRequest
from fairtable_runtime.rpc import ApiError, call

ADDRESSES = (
    *(
        "/",
        "/analysis",
        "/replay",
        "/rules/{game}",
        "/account",
        "/account/forgot",
        "/account/reset",
        "/p/{id}",
        "/ratings",
        "/archive",
        "/games",
        "/cases",
        "/cases/{id}",
    ),
    *("/admin", "/admin/{tab}", "/setup", "/join", "/privacy"),
    *("/t", "/t/new"),
    "/s/{id}/manage",
    *("/email/confirm", "/unsubscribe/{token}"),
    *("/embed/{id}", "/overlay/{id}/{view}", "/hall/{id}"),
)
ASSETS = {
    "app.js": "text/javascript",
    "kit.js": "text/javascript",
    "app.css": "text/css",
    "icon.svg": "image/svg+xml",
    "service-worker.js": "text/javascript",
}
ICONS = ("icon-192.png", "icon-512.png", "icon-maskable.png", "icon-badge.png", "apple-touch-icon.png")
PREVIEW_SECONDS = 1

router = APIRouter()


def _site_name(connection: HTTPConnection) -> str:
    return str(connection.app.state.components[Backends].site_copy.settings.name)


def _document(connection: HTTPConnection) -> PageFile:
    return named_files.document(_site_name(connection))


def _with_preview(request: Request, tags: str) -> Response:
    return _document(request).response_with(tags + site_tag(_site_name(request)))


async def _get_document(request: Request) -> Response:
    return _document(request).response(request)


@router.api_route("/manifest.webmanifest", methods=["GET", "HEAD"], include_in_schema=False)
async def get_manifest(request: Request) -> Response:
    return named_files.manifest(_site_name(request)).response(request)


def _serve(address: str, file: PageFile) -> None:
    async def get_file(request: Request) -> Response:
        return file.response(request)

    router.add_api_route(address, get_file, methods=["GET", "HEAD"], include_in_schema=False)


for _address in ADDRESSES:
    router.add_api_route(_address, _get_document, methods=["GET", "HEAD"], include_in_schema=False)
for _name, _media_type in ASSETS.items():
    _serve(f"/{_name}", PageFile(_name, _media_type))
for _name in ICONS:
    # A whole hall is pushed to at once, and each phone would ask for these again.
    _serve(f"/{_name}", PageFile(_name, "image/png", "max-age=604800"))


@router.api_route("/m/{id}", methods=["GET", "HEAD"], include_in_schema=False)
@router.api_route("/m/{id}/replay", methods=["GET", "HEAD"], include_in_schema=False)
async def get_match_document(request: Request, id: str, backends: BackendsDep, lang: str | None = None) -> Response:
    try:
        async with asyncio.timeout(PREVIEW_SECONDS):
            frame = await fetch_frame(backends, id, None)
    except (ApiError, TimeoutError):
        # The page says what is wrong, and outlasts an outage.
        return _document(request).response(request)
    return _with_preview(request, preview_tags(frame, str(request.base_url).rstrip("/"), request.url.path, lang))


@router.api_route("/t/{id}", methods=["GET", "HEAD"], include_in_schema=False)
@router.api_route("/t/{id}/{tab}", methods=["GET", "HEAD"], include_in_schema=False)
async def get_tournament_document(
    request: Request, id: str, backends: BackendsDep, lang: str | None = None
) -> Response:
    try:
        asked = GetLinkPreviewRequest(tournament=id)
        shown = await call(backends.pages.GetLinkPreview, asked, PREVIEW_SECONDS, wait_for_ready=False)
    except ApiError:
        return _document(request).response(request)
    return _with_preview(request, tournament_tags(shown, str(request.base_url).rstrip("/"), request.url.path, lang))


@router.api_route("/s/{id}", methods=["GET", "HEAD"], include_in_schema=False)
async def get_series_document(request: Request, id: str, backends: BackendsDep, lang: str | None = None) -> Response:
    try:
        shown = await call(
            backends.series.GetSeries, GetSeriesRequest(series=id), PREVIEW_SECONDS, wait_for_ready=False
        )
    except ApiError:
        return _document(request).response(request)
    origin = str(request.base_url).rstrip("/")
    return _with_preview(request, series_tags(orjson.loads(shown.view), origin, request.url.path, lang))


@router.api_route("/chunks/{name}", methods=["GET", "HEAD"], include_in_schema=False)
async def get_chunk(request: Request, name: str) -> Response:
    if (file := chunk(name)) is None:
        raise HTTPException(404)
    return file.response(request)


@router.api_route("/game-files/{game}/{path:path}", methods=["GET", "HEAD"], include_in_schema=False)
async def get_game_file(request: Request, game: str, path: str) -> Response:
    if (file := game_file(game, path)) is None:
        raise HTTPException(404)
    # Revalidated at each visit, like the kit, so that an upgrade changes both together.
    response = file.response(request)
    if path.endswith(".svg"):
        response.headers["Content-Security-Policy"] = SVG_POLICY
    return response


async def not_found(scope: Scope, receive: Receive, send: Send) -> None:
    """A person at a wrong address gets the page, which says so in their language. A program gets a problem."""
    asked = HTTPConnection(scope)
    if (
        scope.get("method") not in ("GET", "HEAD")
        or is_api(asked)
        or "text/html" not in asked.headers.get("accept", "")
    ):
        raise HTTPException(404)
    await _document(asked).response(Request(scope), 404)(scope, receive, send)
