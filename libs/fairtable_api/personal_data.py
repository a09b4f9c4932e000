"""The export of all that the site holds about one player."""

from pydantic import BaseModel, Field

from fairtable_api.accounts import AccountEvent, PastMatch, Profile, TokenDates
from fairtable_api.bots import Bot
from fairtable_api.disputes.responses import Case
from fairtable_api.ratings import GameRating
from fairtable_api.tournaments.responses import ListedTournament


class PersonalData(BaseModel):
    profile: Profile
    events: list[AccountEvent] = Field(description="Oldest first.")
    tokens: list[TokenDates]
    bots: list[Bot]
    ratings: list[GameRating]
    matches: list[PastMatch]
    tournaments: list[ListedTournament]
    cases: list[Case]
    at_limit: list[str] = Field(description="The parts that reached their limit, and so may lack their oldest.")
