"""The games that a site has installed."""

from typing import Any

from pydantic import BaseModel, Field

from fairtable_api.common import Clock
from fairtable_api.tournaments.event_page import TextNode
from fairtable_api.tournaments.settings import Scoring


class GameWords(BaseModel):
    title: str
    tagline: str = Field(description="One line for the lobby. It may be empty.")
    modes: dict[str, str] = Field(description="The name of each mode.")


class GameFiles(BaseModel):
    """The addresses of what the game's package holds for the page. Each is optional."""

    board: str | None = Field(description="An ES module.")
    styles: str | None
    cover: str | None
    messages: dict[str, str] = Field(description="By language.")
    rules: dict[str, str] = Field(description="The rules for people, by language.")


class GameRules(BaseModel):
    language: str = Field(description="The one that was asked for, if the game has its rules in it.")
    text: list[TextNode]


class Game(BaseModel):
    game: str
    rules: str
    versions: list[str] = Field(description="The id of every version of its rules that this site can replay.")
    title: str
    seats: list[int]
    modes: dict[str, dict[str, Any]]
    chance: bool
    time_bank: bool
    words: dict[str, GameWords] = Field(description="By language. `en` is always there, and stands in for any other.")
    clocks: list[Clock] = Field(description="Those on offer. The first is the default.")
    scoring: Scoring = Field(description="A tournament's default.")
    formats: dict[str, list[int]] = Field(description="The tournament formats that suit, each with its table sizes.")
    secrets: bool = Field(description="Whether a seat may see what spectators do not.")
    layout: bool = Field(description="Whether its frames carry a `layout`.")
    evaluation: bool = Field(description="Whether it has a computer player of its own, to estimate who will win.")
    analysis: bool = Field(description="Whether the computer can analyse its positions.")
    fair_play: bool = Field(description="Whether a case about it has fair-play evidence.")
    files: GameFiles


class Games(BaseModel):
    games: list[Game]
