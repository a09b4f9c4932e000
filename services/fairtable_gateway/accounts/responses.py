"""What an account's player, and an admin, are told of it."""

from typing import Any

from pydantic import BaseModel, Field

from fairtable_api.common import Player
from fairtable_proto.v1 import accounts_pb2 as pb


class TemporaryPassword(BaseModel):
    password: str
    expires_at: int = Field(description="After this it no longer signs in.")


class AccountEvent(BaseModel):
    kind: str = Field(examples=["banned", "unbanned", "renamed", "password_reset", "role_granted"])
    at: int
    by: Player | None = Field(description="Null for the host's own command.")
    details: dict[str, str] = Field(description="Those of `name`, `username`, `role` and `why` that it has.")


class AccountEvents(BaseModel):
    events: list[AccountEvent] = Field(description="Oldest first.")


class TokenDates(BaseModel):
    issued_at: int
    revoked_at: int | None


def account_event(event: pb.AccountEvent) -> dict[str, Any]:
    by = {"id": event.by.id, "name": event.by.name} if event.HasField("by") else None
    return {"kind": event.kind, "at": event.at, "by": by, "details": dict(sorted(event.details.items()))}


def token_dates(token: pb.TokenDates) -> dict[str, Any]:
    return {"issued_at": token.issued_at, "revoked_at": token.revoked_at or None}
