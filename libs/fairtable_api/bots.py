"""House bots, bot accounts and their tokens."""

from typing import Literal

from pydantic import BaseModel, Field

from fairtable_api.common import RequestModel, Word

Scope = Literal["play", "tables", "queue", "tournaments"]


class HouseSeat(RequestModel):
    level: Literal["easy", "medium", "hard"]
    seat: int | None = Field(None, ge=0, lt=64, description="Name one, and sending it again is harmless.")


class NewBot(RequestModel):
    username: Word


class NewToken(RequestModel):
    label: Word
    scopes: list[Scope] = Field(min_length=1, max_length=8)


class SeatedBot(BaseModel):
    seat: int


class Token(BaseModel):
    id: str
    label: str
    scopes: list[Scope]
    created_at: int


class IssuedToken(Token):
    token: str = Field(description="Shown only now.")


class Bot(BaseModel):
    id: str
    name: str
    username: str
    tokens: list[Token]


class Bots(BaseModel):
    bots: list[Bot]
