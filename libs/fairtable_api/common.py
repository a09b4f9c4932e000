"""What the models of every feature share."""

from types import NoneType
from typing import Annotated, Self, TypeVar, get_args

from google.protobuf.message import Message
from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, model_validator

from fairtable_proto.v1 import common_pb2

M = TypeVar("M", bound=BaseModel)

WEEK = 7 * 24 * 3600

Word = Annotated[str, Field(min_length=1, max_length=64)]
Text = Annotated[str, Field(min_length=1, max_length=1000)]
Key = Annotated[
    str, Field(min_length=1, max_length=128, description="Of your choice. Sent again, it gives the same answer.")
]
# A whole number is written as 300, never as 300.0.
Amount = Annotated[float, PlainSerializer(lambda number: number if number % 1 else int(number), when_used="json")]


def is_none(value: object) -> bool:
    return value is None


class RequestModel(BaseModel):
    # A misspelt field is refused, never passed over.
    model_config = ConfigDict(strict=True, extra="forbid")


class Clock(RequestModel):
    """In seconds: `initial` with an `increment`, or `per_move`."""

    initial: Amount | None = Field(None, ge=0.1, le=WEEK, exclude_if=is_none)
    increment: Amount | None = Field(None, ge=0, le=3600, exclude_if=is_none)
    per_move: Amount | None = Field(None, ge=0.1, le=WEEK, exclude_if=is_none)

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if (self.initial is None) == (self.per_move is None) or (self.per_move and self.increment is not None):
            raise ValueError("a clock has either `per_move`, or `initial` and `increment`")
        return self

    @classmethod
    def from_message(cls, clock: common_pb2.Clock) -> Self | None:
        if clock.per_move_ms:
            return cls.model_construct(per_move=clock.per_move_ms / 1000)
        if clock.initial_ms:
            return cls.model_construct(initial=clock.initial_ms / 1000, increment=clock.increment_ms / 1000)
        return None

    def message(self) -> common_pb2.Clock:
        return common_pb2.Clock(
            initial_ms=in_ms(self.initial), increment_ms=in_ms(self.increment), per_move_ms=in_ms(self.per_move)
        )


class Player(BaseModel):
    id: str
    name: str


def from_message(model: type[M], message: Message, **others: object) -> M:
    """Fills each of the model's fields from `others`, or else from the message's field of that name.

    What the message leaves empty is null, where the model allows that.
    """
    present = {field.name for field, _ in message.ListFields()}
    copied = {
        name: None if name not in present and NoneType in get_args(field.annotation) else getattr(message, name)
        for name, field in model.model_fields.items()
        if name not in others
    }
    return model.model_validate(copied | others, from_attributes=True)


def player_of(message: common_pb2.Player) -> Player:
    return Player(id=message.id, name=message.name)


def in_ms(seconds: float | None) -> int:
    return round((seconds or 0) * 1000)
