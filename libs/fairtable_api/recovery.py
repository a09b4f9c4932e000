"""Forgotten passwords."""

from pydantic import BaseModel, Field

from fairtable_api.accounts import SignInOptions
from fairtable_api.common import RequestModel


class LinkWanted(RequestModel):
    account: str = Field(min_length=1, max_length=320, repr=False, description="A username, or an email address.")


class PasswordLink(RequestModel):
    secret: str = Field(repr=False, description="What follows the `#` in the link.")


class LinkOwner(BaseModel):
    username: str


class PasswordByLink(PasswordLink, SignInOptions):
    password: str = Field(repr=False, description="The new one.")


class PasswordByCode(SignInOptions):
    username: str
    code: str = Field(repr=False, description="In any case, with or without spaces and dashes.")
    password: str = Field(repr=False, description="The new one.")


class CodesWanted(RequestModel):
    password: str = Field(repr=False)


class RecoveryCodes(BaseModel):
    codes: list[str]


class RecoveryCodeCount(BaseModel):
    left: int
    made_at: int | None = Field(description="Of the latest set. Null if there has been none.")
