"""The cookie in which a browser holds its token, out of any script's reach."""

from fastapi import Response
from starlette.requests import HTTPConnection

COOKIE = "fairtable"
YEAR = 365 * 24 * 3600


def give_cookie(connection: HTTPConnection, response: Response, token: str) -> None:
    response.set_cookie(COOKIE, token, max_age=YEAR, httponly=True, samesite="lax", secure=_is_https(connection))


def clear_cookie(connection: HTTPConnection, response: Response) -> None:
    response.delete_cookie(COOKIE, httponly=True, samesite="lax", secure=_is_https(connection))


def _is_https(connection: HTTPConnection) -> bool:
    # Behind a proxy that ends TLS, only the origin still says so.
    return connection.scope["scheme"] == "https" or connection.headers.get("origin", "").startswith("https://")
