"""What organisers and entrants send."""

from typing import Annotated, Literal

from pydantic import Field

from fairtable_api.common import Clock, Key, RequestModel, Text, Word
from fairtable_api.tournaments.registration import GivenAnswers
from fairtable_tournament_log.state import Role

Number = Annotated[int, Field(ge=1, lt=2**31, description="An entrant's `number`.")]
SeedRating = Annotated[int, Field(ge=0, le=9999)]
Hex32 = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Hex64 = Annotated[str, Field(pattern="^[0-9a-f]{128}$")]
_SIGNATURE = "By `signer`, of `fairtable-key-1 {tournament id} {your id} {nonce}`."


class EntryDevice(RequestModel):
    nonce: Word | None = Field(None, description="Random text, drawn after you saw `commitment`: your share in seeds.")
    commitment: Word | None = Field(None, description="The tournament's, as you were shown it. `nonce` needs it.")
    signer: Hex32 | None = Field(None, description="The public key that signs your moves, in lower-case hex.")
    signature: Hex64 | None = Field(None, description=_SIGNATURE)


class EntryKey(EntryDevice):
    signer: Hex32 = Field(description="The public key that signs your moves, in lower-case hex.")
    signature: Hex64 = Field(description=_SIGNATURE)


class EntryRequest(EntryDevice):
    link: Word | None = Field(None, description="The code of a personal link.")
    team: str | None = Field(None, max_length=200, description="If the organiser asks for it. It is public.")
    category: str | None = Field(None, max_length=200, description="If the organiser asks for it. It is public.")
    answers: GivenAnswers | None = None


class EntrantDetails(RequestModel):
    name: str = Field(max_length=200)
    rating: SeedRating | None = None
    team: str | None = Field(None, max_length=200, description="Left out, it stays. Empty, they have none.")
    category: str | None = Field(None, max_length=200, description="As `team`. Several are separated by commas.")


class Reason(RequestModel):
    why: Text


class OptionalReason(RequestModel):
    why: Text | None = None


class Unpublication(OptionalReason):
    round: Number | None = Field(None, description="The round that you mean, so that asking twice takes back only one.")


class ProposedResult(RequestModel):
    places: list[Annotated[int, Field(ge=1, le=64)] | None] = Field(
        min_length=1, max_length=64, description="By seat, counted as in 1, 2, 3 or 1, 1, 3. Null for the absent."
    )


class BoardResult(ProposedResult, Reason):
    branch: Literal["replay"] | None = Field(
        None, description="Annul a bracket's later games although they were played."
    )
    foreseen: Word | None = Field(None, description="The preview's `token`: refused if the consequences have changed.")
    if_waiting: bool | None = Field(None, description="Refuse if someone has given the board another result meanwhile.")


class InPerson(RequestModel):
    in_person: bool


class Merger(Reason):
    duplicate: Number


class Seeding(Reason):
    order: list[Number] = Field(max_length=2000, description="The top seed first. Those left out follow by rating.")


class Swap(RequestModel):
    """Two entrants of the draft change places. One may have the bye."""

    first: Number
    second: Number
    draft: int | None = Field(None, ge=1, lt=2**31, description="The draft's `seq`: refused if it has changed.")


class Publication(RequestModel):
    draft: int | None = Field(None, ge=1, lt=2**31, description="The draft's `seq`: refused if it has changed.")


class PlayOff(OptionalReason):
    clock: Clock | None = Field(None, description="Left out, it has the clock of the stage that it follows.")


class SignOff(RequestModel):
    despite_cases: bool | None = Field(None, description="Sign although cases wait for a ruling. The log says so.")


class NewAnnouncement(RequestModel):
    text: Text
    key: Key | None = None


class Appointment(RequestModel):
    username: Word
    role: Role


def reason_in(body: OptionalReason | None) -> str:
    return (body and body.why) or ""
