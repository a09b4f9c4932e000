"""Who sent a request. This is where a ban is enforced: the accounts service refuses the token, and so do we.

`token_cache.py` hears of a new ban, forgets the player's tokens and closes their streams.
"""

from collections.abc import Collection

from starlette.requests import HTTPConnection

from fairtable_gateway.accounts.cookies import COOKIE
from fairtable_gateway.accounts.scopes import check_scope
from fairtable_gateway.accounts.token_cache import REJECTED, Identity, TokenCache
from fairtable_runtime.rpc import ApiError

LONGEST_TOKEN = 200


def token_in(connection: HTTPConnection) -> str:
    """Empty if there is none, or it is malformed. A header overrules the cookie."""
    if (header := connection.headers.get("authorization")) is None:
        token = connection.cookies.get(COOKIE, "")
    else:
        scheme, _, token = header.partition(" ")
        token = token.strip() if scheme.lower() == "bearer" else ""
    return token if len(token) <= LONGEST_TOKEN else ""


async def authenticate(
    connection: HTTPConnection, tokens: TokenCache, ignored_in_cookie: Collection[str] = REJECTED
) -> Identity | None:
    """None for a request without a token. A bad token, or a banned player's, is refused."""
    token = token_in(connection)
    if "authorization" in connection.headers:
        if not token:
            raise ApiError("bad_token", "the header must read `Authorization: Bearer TOKEN`")
        return await tokens.of(token)
    try:
        return await tokens.of(token) if token else None
    except ApiError as error:
        # A browser cannot help sending a stale cookie, so that must not keep it from watching.
        if error.code not in ignored_in_cookie:
            raise
        return None


async def require_identity(connection: HTTPConnection, tokens: TokenCache) -> Identity:
    """For a route that needs a player. A banned one is told of the ban, even if the token is in a cookie."""
    if identity := await authenticate(connection, tokens, ignored_in_cookie=("bad_token",)):
        check_scope(connection, identity)
        return identity
    raise no_token()


def no_token() -> ApiError:
    return ApiError("no_token", "send `Authorization: Bearer TOKEN`; POST /api/v1/guests gives a token")
