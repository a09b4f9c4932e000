"""The host's signing keys."""

from pydantic import BaseModel, Field


class HostKey(BaseModel):
    key: str = Field(description="Ed25519, in hex.")


class Succession(BaseModel):
    old: str
    new: str
    at: int
    old_signature: str = Field(description="Each key signs `fairtable-succession-1 {old} {new} {at}`.")
    new_signature: str
    since: int | None = Field(None, description="Only in a restore: when its backup was made.")
    forsaken: list["Succession"] | None = Field(None, description="Only in a restore: the changes of key that it lost.")
    declaration: str | None = Field(None, description="The new key on `fairtable-restore-1 {old} {new} {at} {since}`.")


class HostKeys(HostKey):
    successions: list[Succession] = Field(description="Oldest first.")
