"""What only admins see."""

from typing import Literal

from pydantic import BaseModel, Field

from fairtable_api.accounts import Profile
from fairtable_api.common import Player

PlayerFilter = Literal["account", "guest", "bot", "banned", "admin", "arbiter", "organiser"]
AdminEventKind = Literal[
    "role_granted",
    "role_revoked",
    "banned",
    "unbanned",
    "renamed",
    "password_reset",
    "site_changed",
    "invitation_made",
    "invitation_revoked",
    "table_closed",
    "tournament_closed",
    "page_removed",
]
TroubleKind = Literal["not_answering", "store", "bus", "mail", "game", "clock", "cut_off", "behind", "set_aside"]


class FoundPlayer(Profile):
    ban: str | None = Field(description="Why they, or a bot's owner, are banned.")


class FoundPlayers(BaseModel):
    players: list[FoundPlayer] = Field(description="Those found by their username, and then those found by their name.")
    next: str | None = Field(description="Send it as `after` for the next page. A page may be short and have one.")


class AdminEvent(BaseModel):
    kind: AdminEventKind
    at: int
    by: Player | None = Field(description="Null for the host's own command, and for the first admin's link.")
    player: Player | None = Field(description="To whom it was done, if to a player.")
    details: dict[str, str] = Field(
        description="Those of `name`, `username`, `role`, `why`, `label`, `match` and `tournament` that it has. "
        "`site_changed` has each setting that changed, with `true` or `false` for a switch and `changed` for a text."
    )


class AdminEvents(BaseModel):
    events: list[AdminEvent] = Field(description="The newest first.")
    next: str | None = Field(description="Send it as `before` for the next page.")


class Trouble(BaseModel):
    kind: TroubleKind
    detail: str = Field(description="In English, as `fairtable status` says it.")


class ServiceState(BaseModel):
    name: str
    troubles: list[Trouble] = Field(description="Empty if all is well.")
    version: str | None = Field(
        description="Null if it does not answer, and for the dealer, who tells gateways nothing."
    )
    since: int | None = Field(description="When it began to serve.")
    events: int = Field(description="How many are in its store.")
    counts: dict[str, int] = Field(description="What it holds, such as `open_matches`.")
    missing_game: str | None = Field(description="The game of this engine, if that is not installed.")


class ServiceStates(BaseModel):
    services: list[ServiceState]
