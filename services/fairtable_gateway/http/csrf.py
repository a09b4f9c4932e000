"""Tells a call by our own page from one that another site's page had a browser make."""

from starlette.requests import HTTPConnection

from fairtable_runtime.rpc import ApiError

_USUAL_PORTS = {"http": ":80", "https": ":443"}


def is_api(connection: HTTPConnection) -> bool:
    return bool(connection.scope["path"].startswith("/api/"))


def refuse_other_origins(connection: HTTPConnection) -> None:
    if _is_foreign(connection):
        raise ApiError("cross_origin", "cookies and WebSockets are for this site's own page; use a bearer token")


def _is_foreign(connection: HTTPConnection) -> bool:
    headers = connection.headers
    # Only the API: a link to the page is cross-site too, and must work.
    if is_api(connection) and headers.get("sec-fetch-site") in ("cross-site", "same-site"):
        return True
    if (origin := headers.get("origin")) is None:
        return False
    scheme, _, host = origin.lower().partition("://")
    port = _USUAL_PORTS.get(scheme)
    return port is None or host.removesuffix(port) != headers.get("host", "").lower().removesuffix(port)
