"""The export of all that the site holds about one player."""

from pydantic import BaseModel, ConfigDict, Field

from fairtable_api.accounts import AccountEvent, PastMatch, Profile, TokenDates
from fairtable_api.bots import Bot
from fairtable_api.chat import ChatData
from fairtable_api.delivery import NoticePreferences
from fairtable_api.disputes.responses import Case
from fairtable_api.email import OwnEmail
from fairtable_api.inbox import InboxPage
from fairtable_api.push import ExportedSubscription
from fairtable_api.ratings import GameRating
from fairtable_api.recovery import RecoveryCodeCount
from fairtable_api.tournaments.registration import OwnAnswers
from fairtable_api.tournaments.responses import ListedTournament


class PersonalData(BaseModel):
    """The parts from `inbox` on are null on a site that runs no messages service."""

    # A part that the messages service adds must not be dropped by an older gateway.
    model_config = ConfigDict(extra="allow")

    profile: Profile
    events: list[AccountEvent] = Field(description="Oldest first.")
    tokens: list[TokenDates]
    recovery_codes: RecoveryCodeCount
    bots: list[Bot]
    ratings: list[GameRating]
    matches: list[PastMatch]
    tournaments: list[ListedTournament]
    answers: list[OwnAnswers] = Field(description="To organisers' questions.")
    cases: list[Case]
    at_limit: list[str] = Field(description="The parts that reached their limit, and so may lack their oldest.")
    inbox: InboxPage | None = None
    notice_preferences: NoticePreferences | None = None
    push_subscriptions: list[ExportedSubscription] | None = None
    email: OwnEmail | None = None
    chat: ChatData | None = None
