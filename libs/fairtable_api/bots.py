"""House bots, bot accounts and their tokens."""

from typing import Literal

from pydantic import BaseModel, Field

from fairtable_api.common import RequestModel, Word

BotScope = Literal["play", "tables", "queue", "tournaments"]


class NewHouseBot(RequestModel):
    level: Literal["easy", "medium", "hard"]
    seat: int | None = Field(None, ge=0, lt=64, description="Name one, and sending it again is harmless.")


class NewBot(RequestModel):
    username: Word


class NewBotToken(RequestModel):
    label: Word
    scopes: list[BotScope] = Field(
        ["play", "tournaments"], min_length=1, max_length=8, description="By default, `play` and `tournaments`."
    )


class SeatedBot(BaseModel):
    seat: int


class BotToken(BaseModel):
    id: str
    label: str
    scopes: list[BotScope]
    created_at: int


class IssuedBotToken(BotToken):
    token: str = Field(description="Shown only now.")


class Bot(BaseModel):
    id: str
    name: str
    username: str
    tokens: list[BotToken]


class Bots(BaseModel):
    bots: list[Bot]
