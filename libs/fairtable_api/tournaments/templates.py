"""What a new tournament can start from."""

from typing import Any

from pydantic import BaseModel, Field

from fairtable_api.tournaments.settings import TemplateName, TournamentSettings


class TournamentTemplate(BaseModel):
    id: TemplateName
    settings: TournamentSettings


class TournamentTemplates(BaseModel):
    game: str
    defaults: TournamentSettings = Field(description="What a tournament has if it is given only a name and a game.")
    formats: dict[str, dict[str, Any]] = Field(
        description="Each format that the game can have, with the defaults that are different in it."
    )
    templates: list[TournamentTemplate]
