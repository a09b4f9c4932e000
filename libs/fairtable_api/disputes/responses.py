"""The answers about disputes. The review service builds them, and the gateway passes their JSON on."""

from typing import Literal

from pydantic import BaseModel, Field

from fairtable_api.common import Amount, Player
from fairtable_api.disputes.requests import Branch, Ground, RulingKind
from fairtable_api.matches import Fault, Frame, SignerRun, Status
from fairtable_api.tournaments.responses import CutChange, Named

CaseStatus = Literal["open", "ruled", "appealed", "closed"]


class CaseStep(BaseModel):
    type: Literal["raised", "stopped", "taken", "said", "looked", "ruled", "appealed", "lapsed", "withdrawn"] = Field(
        description="`stopped`: the clocks. `lapsed`: no ruling came in time, and the host started them again."
    )
    at: int
    by: Player | None
    text: str | None = Field(description="Null where there is none, or it is another player's and the match runs.")
    seat: int | None = Field(description="Whose view was `looked` at.")
    kind: RulingKind | None
    places: list[int] | None
    seats: list[int] | None
    seconds: Amount | None
    branch: Branch | None
    next: str | None = Field(description="The match that replays it, outside a tournament.")


class PasswordReset(BaseModel):
    player: str = Field(description="Whose password it was, by id.")
    at: int
    by: Player | None = Field(description="The admin, or null if the host used the command.")


class ListedCase(BaseModel):
    id: str
    match: str
    game: str
    tournament: str | None
    round: int | None
    players: list[Player | None] = Field(description="By seat. The name is empty if they never sat down.")
    claimant: Player
    seq: int
    ground: Ground
    status: CaseStatus = Field(description="`closed`: the appeal is decided.")
    raised_at: int
    clocks_stopped: bool
    arbiter: Player | None = Field(description="Who has taken it up.")
    unread: bool = Field(description="It is about your match, and someone has added to it since you marked it read.")


class Cases(BaseModel):
    cases: list[ListedCase]


class Case(ListedCase):
    steps: list[CaseStep]
    match_status: Status
    lapses_at: int | None = Field(description="When the clocks start again, unless an arbiter acts in the case first.")
    not_stopped: Literal["limit", "no_arbiter"] | None = Field(description="Why the call did not stop the clocks.")
    nobody_to_hear: bool = Field(description="It waits, and at present nobody may rule on it.")
    may_rule: bool
    may_appeal: bool
    may_speak: bool
    may_withdraw: bool = Field(description="It waits, and you raised it or appealed it.")
    signer: str | None = Field(None, description="The key that raised it, if its claimant was locked out.")
    resets: list[PasswordReset] = Field(
        [], description="Of your own password around the match, in a case of `impersonation` that you raised."
    )


class LockoutCase(BaseModel):
    id: str
    status: CaseStatus
    nobody_to_hear: bool


class Lockout(BaseModel):
    resets: list[PasswordReset]
    signers: list[SignerRun] = Field(description="Who signed what was done in your name, in order.")
    case: LockoutCase | None = Field(description="The latest that this key has raised about the match.")


class TimedEvent(BaseModel):
    seq: int
    at: int = Field(description="When it reached the engine.")
    type: str
    seat: int | None
    by: str | None = Field(description="`player`, `clock`, `host`, or an official's id.")
    why: str | None
    took: int | None = Field(description="Milliseconds since the decision opened, for an action.")


class ConnectionGap(BaseModel):
    kind: Literal["disconnected", "outage"]
    seat: int | None
    start: int
    end: int | None = Field(description="Null if they had not come back.")


class CheckedReceipt(BaseModel):
    seq: int | None
    verdict: Literal["holds", "contradicts", "not_genuine", "other_match"]


class RecordFindings(BaseModel):
    whole: bool = Field(description="False while the match runs: the shuffles and the seal cannot be checked yet.")
    fault: Fault | None
    receipts: list[CheckedReceipt]


class PlayerSignatures(BaseModel):
    """It holds no signature, since one would give away a hidden action."""

    seat: int
    player: Player
    house_bot: bool = Field(description="House bots are the host, and do not sign.")
    signed_throughout: bool = Field(description="With one key.")
    keys: list[str] = Field(description="In the order of their first use.")
    key_changes: list[SignerRun]
    unsigned: list[SignerRun]


class Evidence(BaseModel):
    seat: int | None
    frames: list[Frame] = Field(description="One for each event, as that seat was sent it, with every clock.")
    moments: list[TimedEvent]
    gaps: list[ConnectionGap]
    findings: RecordFindings
    signatures: list[PlayerSignatures] = Field([], description="For each player who has had a seat.")
    resets: list[PasswordReset] = Field([], description="Of the players' passwords, by admins, around the match.")


class Shift(Named):
    # `items` is for readers of the schema that do not know `prefixItems`.
    rank: tuple[int, int] = Field(description="Before and after.", json_schema_extra={"items": {"type": "integer"}})
    points: tuple[Amount, Amount] = Field(json_schema_extra={"items": {"type": "number"}})


class Dependent(BaseModel):
    round: int
    slot: str
    match: str | None
    running: bool
    entrants: list[Named]


class Consequences(BaseModel):
    token: str = Field(description="Send it as `foreseen` with the ruling.")
    rated: bool
    later_rounds: int = Field(description="Rounds paired since, on the old result. Outside a bracket they stand.")
    dependents: list[Dependent] = Field(description="A bracket's later games. If there are any, choose a `branch`.")
    shifts: list[Shift]
    reopens: bool = Field(description="The standings were final, and will need signing again.")
    replay: str | None = Field(default=None, description="The replay of this match, which the ruling would annul.")
    cut: CutChange | None = Field(default=None, description="If the cut after this game's stage would then differ.")


class ResultPreview(Consequences):
    played: bool = Field(description="The board's match was played, so the result becomes a ruling in its record.")
    branch_needed: bool = Field(description="Some of the `dependents` were played, so send `branch`.")
