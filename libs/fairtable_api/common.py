"""What the models of every feature share."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from fairtable_proto.v1 import common_pb2

WEEK = 7 * 24 * 3600

Word = Annotated[str, Field(min_length=1, max_length=64)]
Text = Annotated[str, Field(min_length=1, max_length=1000)]
Key = Annotated[
    str, Field(min_length=1, max_length=128, description="Of your choice. Sent again, it gives the same answer.")
]


class RequestModel(BaseModel):
    # A misspelt field is refused, never passed over.
    model_config = ConfigDict(strict=True, extra="forbid")


class Clock(RequestModel):
    """In seconds: `initial` with an `increment`, or `per_move`."""

    initial: float | None = Field(None, ge=0.1, le=WEEK)
    increment: float | None = Field(None, ge=0, le=3600)
    per_move: float | None = Field(None, ge=0.1, le=WEEK)

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if (self.initial is None) == (self.per_move is None) or (self.per_move and self.increment is not None):
            raise ValueError("a clock has either `per_move`, or `initial` and `increment`")
        return self

    def message(self) -> common_pb2.Clock:
        return common_pb2.Clock(
            initial_ms=in_ms(self.initial), increment_ms=in_ms(self.increment), per_move_ms=in_ms(self.per_move)
        )


class Player(BaseModel):
    id: str
    name: str


def in_ms(seconds: float | None) -> int:
    return round((seconds or 0) * 1000)
