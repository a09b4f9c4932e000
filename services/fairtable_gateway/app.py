"""The FastAPI application."""

from importlib.metadata import version
from typing import Any

from fastapi import FastAPI

from fairtable_api.errors import Problem
from fairtable_gateway.accounts import (
    admin_routes,
    auth_routes,
    device_routes,
    privacy_routes,
    profile_routes,
    rating_routes,
    recovery_routes,
)
from fairtable_gateway.admin import invitation_routes, site_routes
from fairtable_gateway.admin import routes as admin_page_routes
from fairtable_gateway.archive import public_log_routes
from fairtable_gateway.archive import routes as archive_routes
from fairtable_gateway.bots import analysis_routes
from fairtable_gateway.bots import routes as bot_routes
from fairtable_gateway.disputes import routes as dispute_routes
from fairtable_gateway.http import health_routes
from fairtable_gateway.http.errors import MEDIA_TYPE, answer_with_problems
from fairtable_gateway.live import routes as live_routes
from fairtable_gateway.matches import lobby_routes, replay_routes, stream_routes
from fairtable_gateway.matches import routes as match_routes
from fairtable_gateway.messages import (
    chat_routes,
    email_routes,
    inbox_routes,
    mailing_routes,
    push_routes,
    unsubscribe_routes,
)
from fairtable_gateway.spectating import routes as spectating_routes
from fairtable_gateway.tournaments import (
    bundle_routes,
    calendar_routes,
    date_routes,
    director_routes,
    entry_routes,
    event_page_routes,
    mend_routes,
    registration_routes,
    series_routes,
    team_routes,
)
from fairtable_gateway.tournaments import routes as tournament_routes
from fairtable_gateway.webapp import image_routes
from fairtable_gateway.webapp import routes as page_routes

_API = (
    match_routes,
    stream_routes,
    replay_routes,
    image_routes,
    analysis_routes,
    lobby_routes,
    live_routes,
    bot_routes,
    auth_routes,
    device_routes,
    recovery_routes,
    profile_routes,
    rating_routes,
    admin_routes,
    admin_page_routes,
    invitation_routes,
    site_routes,
    privacy_routes,
    health_routes,
    tournament_routes,
    entry_routes,
    registration_routes,
    director_routes,
    mend_routes,
    team_routes,
    date_routes,
    event_page_routes,
    calendar_routes,
    series_routes,
    spectating_routes,
    bundle_routes,
    dispute_routes,
    archive_routes,
    public_log_routes,
    inbox_routes,
    push_routes,
    email_routes,
    mailing_routes,
    unsubscribe_routes,
    chat_routes,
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


def build_routes(*components: object) -> FastAPI:
    """Without `components`, it can only give the OpenAPI schema."""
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
    for module in _API:
        app.include_router(module.router, prefix="/api/v1")
    app.include_router(health_routes.probes)
    app.include_router(unsubscribe_routes.one_click)
    app.include_router(page_routes.router)
    app.router.default = page_routes.not_found
    answer_with_problems(app)
    app.state.components = {type(each): each for each in components}
    return app
