"""Guests, accounts, profiles and moderation."""

from typing import Literal

from pydantic import BaseModel, Field

from fairtable_api.common import Player, RequestModel, Word, is_none
from fairtable_api.site import LONGEST_SECRET, SiteSummary

Role = Literal["admin", "arbiter", "organiser"]


class SignInOptions(RequestModel):
    cookie: bool | None = Field(None, description="Put the token in a cookie, and leave it out of the answer.")


class PersonalLink(RequestModel):
    tournament: Word
    link: Word = Field(repr=False, description="What follows the link's `#`.")


class NewGuest(SignInOptions):
    name: str
    personal_link: PersonalLink | None = Field(
        None,
        description="It lets a guest into a site that is closed to guests, if the organiser is approved or an admin.",
    )


class Credentials(SignInOptions):
    username: str
    password: str = Field(repr=False)


class NewAccount(Credentials):
    invitation: str | None = Field(
        None,
        max_length=LONGEST_SECRET,
        repr=False,
        description="The secret of an invitation, or of the first admin's link. Needed while sign-ups are closed.",
    )


class NewPassword(RequestModel):
    old: str = Field(repr=False)
    new: str = Field(repr=False)


class NewName(RequestModel):
    name: str


class NewBan(RequestModel):
    why: str = Field(min_length=1, max_length=1000, description="The player is told it.")


class NewNames(RequestModel):
    """What is left out stays as it is."""

    name: str | None = None
    username: str | None = None


class AccountClosure(RequestModel):
    password: str = Field(repr=False, description="Empty for a guest.")


class Account(Player):
    username: str | None = Field(description="Null for a guest.")
    roles: list[Role]
    bot: bool


class Me(Account):
    temporary_password: bool = Field(description="An admin reset their password, and they have not changed it yet.")
    unnamed: bool = Field(description="Their name is a placeholder, such as `Guest`. Ask for one when it matters.")


class SignedIn(Me):
    token: str | None = Field(description="Null if it was put in a cookie.")


class Guest(SignedIn):
    username: None


class Session(BaseModel):
    player: Me | None
    site: SiteSummary | None = Field(
        default=None, exclude_if=is_none, description="Absent while the site has no name or texts, and is open to all."
    )
    ban: str | None = Field(default=None, exclude_if=is_none, description="The reason, if the caller is banned.")


class Profile(Account):
    banned: bool
    closed: bool = Field(description="A closed account has no username, and is named `Closed account`.")
    since: int
    owner: Player | None = Field(description="Of a bot account.")


class PastMatch(BaseModel):
    id: str
    game: str
    players: list[Player]
    places: list[int] | None
    reason: str
    ended_at: int
    private: bool
    rating_change: int | None = Field(description="Null if it does not count, or is not public yet.")


class PastMatches(BaseModel):
    matches: list[PastMatch]
    next: str | None = Field(description="Send it as `before` for the next page.")


class Roles(BaseModel):
    roles: list[Role]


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
    browser: str | None
    system: str | None


class Device(BaseModel):
    id: str
    browser: str | None = Field(examples=["Firefox", "Python"], description="Null if it is not known.")
    system: str | None = Field(examples=["Android"], description="Null if it is not known.")
    signed_in_at: int
    current: bool = Field(description="It is the one that asks.")


class Devices(BaseModel):
    devices: list[Device] = Field(description="Up to 100: this one, and then the newest first.")
    total: int
