"""Bearer tokens. Only their hashes are stored."""

import hashlib
import secrets

from fairtable_accounts.identity.player import TOKEN_ISSUED, PlayerChanges
from fairtable_runtime.rpc import ApiError


def issue_token(changes: PlayerChanges, **about: object) -> str:
    token = f"ft_{secrets.token_urlsafe(32)}"
    changes.add(TOKEN_ISSUED, hash=hash_of(token), **about)
    return token


def hash_of(token: str) -> str:
    """A token is 256 random bits, so a fast hash is as safe as a slow one."""
    return hashlib.sha256(token.encode()).hexdigest()


def bad_token() -> ApiError:
    return ApiError("bad_token", "this token is not known here; sign in, or POST /api/v1/guests for a new one")
