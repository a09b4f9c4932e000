"""The site's name, contact and privacy notice, and who may come in."""

import orjson
from fastapi import APIRouter

from fairtable_api import site as api
from fairtable_gateway.admin.routes import Actor
from fairtable_gateway.http.dependencies import BackendsDep
from fairtable_proto.v1 import site_pb2 as pb
from fairtable_runtime.rpc import call, unavailable

router = APIRouter(tags=["host"])


@router.get("/site")
async def get_site(backends: BackendsDep) -> api.Site:
    """`GET session` has all of it but the privacy notice."""
    if not backends.site_copy.loaded:
        raise unavailable("the accounts service")
    return _site(backends.site_copy.settings)


@router.patch("/site")
async def change_site(body: api.SiteChanges, admin: Actor, backends: BackendsDep) -> api.Site:
    """For admins. Closing the site to guests or sign-ups keeps out only newcomers."""
    changed = await call(backends.site.ChangeSite, pb.ChangeSiteRequest(by=admin.id, **body.model_dump()))
    await backends.site_copy.catch_up(changed.site)
    return _site(changed.site)


def summary_of(site: pb.Site) -> api.SiteSummary | None:
    """None while every setting is at its default."""
    changed = site.name or site.contact or site.privacy or site.guests_closed or site.signups_closed
    return _summary(site) if changed else None


def _summary(site: pb.Site) -> api.SiteSummary:
    return api.SiteSummary(
        name=site.name or None,
        contact=orjson.loads(site.formatted_contact),
        has_privacy=bool(site.privacy),
        guests_open=not site.guests_closed,
        signups_open=not site.signups_closed,
    )


def _site(site: pb.Site) -> api.Site:
    texts = api.SiteTexts(contact=site.contact, privacy=site.privacy)
    return api.Site(**dict(_summary(site)), privacy=orjson.loads(site.formatted_privacy), texts=texts)
