"""Bearer tokens. Only their hashes are stored."""

import secrets

from fairtable_accounts.identity.player import TOKEN_ISSUED, PlayerChanges
from fairtable_domain.devices import hash_of
from fairtable_proto.v1.accounts_pb2 import DeviceKind
from fairtable_runtime.rpc import ApiError


def issue_token(changes: PlayerChanges, **about: object) -> str:
    token = f"ft_{secrets.token_urlsafe(32)}"
    changes.add(TOKEN_ISSUED, hash=hash_of(token), **about)
    return token


def issue_device_token(changes: PlayerChanges, kind: DeviceKind) -> str:
    return issue_token(changes, browser=kind.browser, system=kind.system)


def bad_token() -> ApiError:
    return ApiError("bad_token", "this token is not known here; sign in, or POST /api/v1/guests for a new one")
