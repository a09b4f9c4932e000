"""The web app. It draws every address itself, so each is given the same document."""

import asyncio

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from fairtable_gateway.http.csrf import is_api
from fairtable_gateway.http.dependencies import BackendsDep
from fairtable_gateway.matches.views import fetch_frame
from fairtable_gateway.webapp.open_graph import preview_tags
from fairtable_gateway.webapp.static_files import PageFile, chunk
from fairtable_runtime.rpc import ApiError

ADDRESSES = (
    *(
        "/",
        "/analysis",
        "/replay",
        "/rules/{game}",
        "/account",
        "/p/{id}",
        "/ratings",
        "/archive",
        "/cases",
        "/cases/{id}",
    ),
    *("/t", "/t/new", "/t/{id}", "/t/{id}/{tab}"),
    *("/embed/{id}", "/overlay/{id}/{view}", "/hall/{id}"),
)
ASSETS = {"app.js": "text/javascript", "app.css": "text/css", "icon.svg": "image/svg+xml"}
PREVIEW_SECONDS = 1

router = APIRouter()
_document = PageFile("index.html", "text/html")


def _serve(address: str, file: PageFile) -> None:
    async def get_file(request: Request) -> Response:
        return file.response(request)

    router.add_api_route(address, get_file, methods=["GET", "HEAD"], include_in_schema=False)


for _address in ADDRESSES:
    _serve(_address, _document)
for _name, _media_type in ASSETS.items():
    _serve(f"/{_name}", PageFile(_name, _media_type))


@router.api_route("/m/{id}", methods=["GET", "HEAD"], include_in_schema=False)
@router.api_route("/m/{id}/replay", methods=["GET", "HEAD"], include_in_schema=False)
async def get_match_document(request: Request, id: str, backends: BackendsDep, lang: str | None = None) -> Response:
    try:
        async with asyncio.timeout(PREVIEW_SECONDS):
            frame = await fetch_frame(backends, id, None)
    except (ApiError, TimeoutError):
        # The page says what is wrong, and outlasts an outage.
        return _document.response(request)
    return _document.response_with(preview_tags(frame, str(request.base_url).rstrip("/"), request.url.path, lang))


@router.api_route("/chunks/{name}", methods=["GET", "HEAD"], include_in_schema=False)
async def get_chunk(request: Request, name: str) -> Response:
    if (file := chunk(name)) is None:
        raise HTTPException(404)
    return file.response(request)


async def not_found(scope: Scope, receive: Receive, send: Send) -> None:
    """A person at a wrong address gets the page, which says so in their language. A program gets a problem."""
    asked = HTTPConnection(scope)
    if (
        scope.get("method") not in ("GET", "HEAD")
        or is_api(asked)
        or "text/html" not in asked.headers.get("accept", "")
    ):
        raise HTTPException(404)
    await _document.response(Request(scope), 404)(scope, receive, send)
