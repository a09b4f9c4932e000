"""Finished matches, and the public log of their seals."""

from pydantic import BaseModel, Field

from fairtable_api.common import Player
from fairtable_api.tournaments.responses import ListedTournament


class ArchivedMatch(BaseModel):
    id: str
    game: str
    players: list[Player] = Field(description="By seat. Someone who did not turn up has an empty name.")
    places: list[int] | None = Field(description="Null if it was annulled.")
    reason: str = Field(description="As in the record, or `ruling` after a correction.")
    removal: str | None = Field(None, description="As in a frame.")
    ended_at: int
    private: bool
    rated: bool
    tournament: str | None
    round: int | None


class ArchivePage(BaseModel):
    matches: list[ArchivedMatch]
    next: str | None = Field(description="Send it as `before` for the next page.")


class NamedPlayer(Player):
    username: str | None = Field(description="Null for a guest.")
    last_match: ArchivedMatch | None = Field(description="To tell namesakes apart.")


class ArchiveNames(BaseModel):
    players: list[NamedPlayer] = Field(description="The latest to have played first.")
    tournaments: list[ListedTournament] = Field(description="The newest first.")


class Checkpoint(BaseModel):
    size: int
    root: str
    at: int
    key: str
    signature: str = Field(description="On `fairtable-checkpoint-1 {size} {root} {at}`.")


class Leaf(BaseModel):
    index: int
    text: str = Field(description="What is hashed, in UTF-8. Its first word is its kind.")


class Leaves(BaseModel):
    leaves: list[Leaf]


class MerkleProof(BaseModel):
    proof: list[str] = Field(description="Hashes, in the order of RFC 6962.")
