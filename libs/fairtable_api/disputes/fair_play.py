"""Fair-play evidence about a finished game. It holds no verdict and no score."""

from typing import Literal

from pydantic import BaseModel, Field

AnalysisRoute = Literal["board", "replay", "chances", "computer"]


class Estimate(BaseModel):
    value: float
    low: float | None = Field(description="With `high`, the 95% interval. Null if there are too few moves for one.")
    high: float | None
    moves: int = Field(description="How many moves are behind it.")


class PlayFigures(BaseModel):
    """Openings, forced moves and decided positions are left out. A figure is null if that leaves no move."""

    games: int
    moves: int = Field(description="All of the player's moves, counted or not.")
    agreement: Estimate | None = Field(description="The share of moves that were the computer's choice, or as good.")
    given_away: Estimate | None = Field(description="The mean chance of winning that a move lost, from 0 to 1.")
    seconds: Estimate | None = Field(description="The median time for a move, in games with this game's clock.")


class AskedPosition(BaseModel):
    """A position that the site analysed, for anybody, while this player was to move in it."""

    move: int = Field(description="Counted from 1, over both players' moves.")
    after: float = Field(description="Seconds from the start of the turn to the first answer.")
    routes: list[AnalysisRoute]
    advice: list[str] = Field(description="The moves advised, turned to fit this game's board.")
    played: str | None = Field(description="Null if the game ended first.")
    followed: bool
    common: bool = Field(description="It is an opening, or was analysed before the game began. It is not counted.")
    before_public: bool = Field(description="The spectator delay still hid the position.")


class SeatFairPlay(BaseModel):
    seat: int
    this_game: PlayFigures
    earlier_games: PlayFigures
    turns: int = Field(description="The player's turns after the opening.")
    asked: list[AskedPosition]
    followed: Estimate | None = Field(description="The share of advised positions in which the advice was played.")


class FairPlay(BaseModel):
    ready: bool = Field(description="False while the computer is still at work. The lists are then empty; ask again.")
    seats: list[SeatFairPlay]
    incomplete: list[AnalysisRoute] = Field(description="The routes whose notes may lack some of this game's time.")
