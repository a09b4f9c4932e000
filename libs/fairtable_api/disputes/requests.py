"""What claimants and arbiters send."""

from typing import Annotated, Any, Literal

from pydantic import Field

from fairtable_api.common import WEEK, Key, RequestModel, Text, Word

Ground = Literal["clock", "deck", "result", "conduct", "other", "impersonation"]
RulingKind = Literal["dismiss", "resume", "add_time", "result", "annul", "replay"]
Branch = Literal["replay", "stand"]
Seat = Annotated[int, Field(ge=0, lt=64)]


class Complaint(RequestModel):
    seq: int | None = Field(None, ge=1, lt=2**31, description="The move that it is about. Default: the latest.")
    text: Text
    receipts: list[dict[str, Any]] | None = Field(
        None, max_length=20, description="A receipt vouches for all before it, so the latest matter most."
    )
    stop_clocks: bool | None = Field(None, description="Only in a tournament's running match. Default true.")


class NewCase(Complaint):
    ground: Ground
    key: Key | None = None


class DeviceSignature(RequestModel):
    signer: str = Field(pattern="^[0-9a-f]{64}$", description="A key that played in the match before the reset.")
    signature: str = Field(pattern="^[0-9a-f]{128}$")


class NewLockoutCase(Complaint, DeviceSignature):
    # With a space in it, one signature would hold for several keys and texts.
    key: Key = Field(pattern="^[^ ]+$")


class Statement(RequestModel):
    text: Text
    key: Key | None = None


class StepsRead(RequestModel):
    steps: int | None = Field(None, ge=1, lt=2**31, description="How many of its `steps` you have seen. Default: all.")


class EvidenceRequest(RequestModel):
    seat: Seat | None = Field(None, description="Absent for the public's. A running match records that you looked.")


class ProposedRuling(RequestModel):
    kind: RulingKind
    places: list[Annotated[int, Field(ge=1, le=64)]] | None = Field(None, max_length=64, description="For `result`.")
    branch: Branch | None = Field(
        None, description="In a bracket: whether the games that followed from the old result are played again."
    )


class NewRuling(ProposedRuling):
    why: Text = Field(description="It goes into the public record at once, so it must not give a hand away.")
    seats: list[Seat] | None = Field(None, max_length=64, description="For `add_time`.")
    seconds: float | None = Field(None, ge=0.001, le=WEEK, description="For `add_time`.")
    foreseen: Word | None = Field(None, description="The `token` of the consequences, if later rounds depend on it.")
    key: Key | None = Field(None, description="Ignored: a case takes one ruling, and one more on appeal.")
