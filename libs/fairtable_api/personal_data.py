"""The export of all that the site holds about one player."""

from pydantic import Field

from fairtable_api.accounts import AccountEvents, PastMatch, Profile, TokenDates
from fairtable_api.bots import Bots
from fairtable_api.disputes.responses import Case
from fairtable_api.ratings import Ratings
from fairtable_api.tournaments.responses import Tournaments


class PersonalData(AccountEvents, Bots, Ratings, Tournaments):
    profile: Profile
    tokens: list[TokenDates]
    matches: list[PastMatch]
    cases: list[Case]
    at_limit: list[str] = Field(description="The parts that reached their limit, and so may lack their oldest.")
