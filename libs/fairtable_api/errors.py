"""The body of every refusal."""

from pydantic import BaseModel, Field


class Problem(BaseModel):
    type: str
    title: str
    status: int
    code: str = Field(description="Stable: match on this.")
    detail: str
    reason: str | None = Field(default=None, description="A finer code, where there is one.")
    params: dict[str, str] | None = Field(default=None, description="The values that `detail` mentions.")
