"""Teams and categories: their standings, their winners, and renaming one."""

from pydantic import BaseModel, Field

from fairtable_api.common import Amount, RequestModel
from fairtable_api.tournaments.responses import Named


class NameChange(RequestModel):
    old: str = Field(min_length=1, max_length=200, description="In any letter case and spacing.")
    new: str = Field(max_length=200, description="A name that is in use joins the two. An empty one removes it.")


class TeamMember(Named):
    points: Amount = Field(description="In a tournament with stages, those of the first stage.")
    rank: int | None = Field(description="In the whole tournament. Null before the start.")
    counts: bool = Field(description="Their points are in the team's.")


class TeamStanding(BaseModel):
    name: str
    rank: int | None = Field(description="Null before the start. Shared by those whom the tie-break does not part.")
    points: Amount
    size: int
    counted: int = Field(description="How many of its members count. They come first.")
    members: list[TeamMember] = Field(description="The best first. `members` in the query leaves some out.")


class TeamStandings(BaseModel):
    final: bool
    best: int = Field(description="How many players count for a team: `team_best`, or its default for this field.")
    total: int = Field(description="How many teams there are.")
    teams: list[TeamStanding]


class CategoryMember(Named):
    rank: int = Field(description="In the category.")
    overall_rank: int
    points: Amount


class CategoryStanding(BaseModel):
    name: str
    size: int
    members: list[CategoryMember] = Field(description="The best first.")


class Winners(BaseModel):
    """Until play is over, the leaders. Those who share a first place are all named, and the disqualified never are."""

    final: bool
    overall: list[Named]
    teams: list[str]
    categories: list[CategoryStanding] = Field(description="Each with only its winners as `members`.")
