"""The document and the app's manifest, under the site's own name if it has one."""

from functools import lru_cache
from html import escape

import orjson

from fairtable_gateway.webapp.static_files import PageFile


@lru_cache(maxsize=2)
def document(site_name: str) -> PageFile:
    title = f"<title>{escape(site_name or 'fairtable')}</title>".encode()
    return PageFile("index.html", "text/html", edit=lambda page: page.replace(b"<title>fairtable</title>", title))


@lru_cache(maxsize=2)
def manifest(site_name: str) -> PageFile:
    def named(file: bytes) -> bytes:
        return orjson.dumps(orjson.loads(file) | {"name": site_name}) if site_name else file

    return PageFile("manifest.webmanifest", "application/manifest+json", edit=named)
