"""The cookie in which a browser holds its token, out of any script's reach."""

from fastapi import Response
from starlette.requests import HTTPConnection

COOKIE = "fairtable"
YEAR = 365 * 24 * 3600


def give_cookie(connection: HTTPConnection, response: Response, token: str) -> None:
    response.set_cookie(COOKIE, token, max_age=YEAR, httponly=True, samesite="lax", secure=_is_https(connection))


def signed_out(connection: HTTPConnection) -> Response:
    """An empty answer, which clears the cookie if there is one."""
    response = Response(status_code=204)
    if COOKIE in connection.cookies:
        response.delete_cookie(COOKIE, httponly=True, samesite="lax", secure=_is_https(connection))
    return response


def _is_https(connection: HTTPConnection) -> bool:
    # Behind a proxy that ends TLS, only the origin still says so.
    return connection.scope["scheme"] == "https" or connection.headers.get("origin", "").startswith("https://")
