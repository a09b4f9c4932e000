"""The FastAPI application."""

from importlib import import_module
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from starlette.types import ASGIApp

from fairtable_api.errors import Problem
from fairtable_gateway.http import health_routes
from fairtable_gateway.http.dependencies import Backends
from fairtable_gateway.http.errors import MEDIA_TYPE, answer_with_problems
from fairtable_gateway.http.middleware import RequestGuard
from fairtable_gateway.http.proxies import Proxies
from fairtable_gateway.webapp import routes

_API = (
    *("matches.routes", "matches.stream_routes", "matches.replay_routes", "webapp.image_routes"),
    *("bots.analysis_routes", "matches.lobby_routes", "bots.routes"),
    *("accounts.auth_routes", "accounts.profile_routes", "accounts.rating_routes", "accounts.admin_routes"),
    *("accounts.privacy_routes", "http.health_routes"),
    *("tournaments.routes", "tournaments.entry_routes", "tournaments.director_routes", "spectating.routes"),
    *("tournaments.bundle_routes", "disputes.routes", "archive.routes", "archive.public_log_routes"),
)
_PROBLEM = {
    "description": "An RFC 9457 problem with a stable `code`.",
    "content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
}
_PROBLEMS: dict[int | str, dict[str, Any]] = {"4XX": _PROBLEM, "503": _PROBLEM}


class _Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        schema = super().openapi()
        schema["components"]["schemas"]["Problem"] = Problem.model_json_schema()
        return schema


def build_routes() -> FastAPI:
    """With no desk yet, which is enough for the OpenAPI schema."""
    app = _Api(
        title="fairtable",
        version=version("fairtable"),
        description="Players also have a WebSocket, `/api/v1/matches/{id}/ws?after=SEQ`: see docs/reference/api.md.",
        responses=_PROBLEMS,
        generate_unique_id_function=lambda route: route.name,
        # The stock pages load their scripts from another site.
        docs_url=None,
        redoc_url=None,
    )
    for name in _API:
        app.include_router(import_module(f"fairtable_gateway.{name}").router, prefix="/api/v1")
    app.include_router(health_routes.probes)
    app.include_router(routes.router)
    app.router.default = routes.not_found
    answer_with_problems(app)
    return app


def build_app(backends: Backends, proxies: Proxies) -> ASGIApp:
    app = build_routes()
    app.state.backends = backends
    # Outside FastAPI's own layers, so that even its answer to a crash has our headers.
    return RequestGuard(app, backends.limits, backends.tokens, proxies)
