"""The computer's evaluation of a position or a match."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from fairtable_api.common import RequestModel, Word
from fairtable_api.matches import ActionText

Chances = Annotated[list[float] | None, Field(description="By seat, the share of first place that it can expect.")]


class PositionToAnalyse(RequestModel):
    game: Word = Field(description="Its name in `GET games`.")
    position: str | None = Field(None, max_length=200, description="Absent for the start.")
    moves: list[ActionText] | None = Field(None, max_length=300)


class Evaluation(BaseModel):
    seq: int
    chances: Chances


class Remark(BaseModel):
    seq: int
    seat: int
    kind: Literal["missed_win", "blunder"]
    played: str
    better: str


class MatchAnalysis(BaseModel):
    points: list[Evaluation]
    remarks: list[Remark]


class PositionAnalysis(BaseModel):
    view: dict[str, Any]
    effects: list[dict[str, Any]]
    legal: list[str]
    to_act: list[int]
    places: list[int] | None
    chances: Chances
    best: str | None
    win_in: int | None = Field(description="Moves to a forced win; negative if the side to move loses.")
