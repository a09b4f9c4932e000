"""A tournament in a line of a list, and as the name of a file."""

import unicodedata

from fairtable_api.tournaments import responses as api
from fairtable_pairing.scoresheet import Format
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.registration.headcount import headcount
from fairtable_tournaments.settings_io import shown_settings

LONGEST_FILE_NAME = 60
"""In characters. With an ending, that fits a file system's 255 bytes in any script."""


def listed(tournament: Tournament) -> api.ListedTournament:
    """A closed tournament's is stored, so a new field of `ListedTournament` needs a default."""
    settings = dict(shown_settings(tournament.event_settings))
    settings["rated"] = tournament.rated
    return api.ListedTournament(
        # It takes the few settings that it has fields for.
        **settings,
        id=tournament.id,
        game=tournament.settings.game,
        status=tournament.status,
        created_at=tournament.created.at,
        entrants=headcount(tournament).entrants,
        round=len(tournament.rounds),
        stage=tournament.stage.number,
        stage_formats=stage_formats(tournament),
    )


def stage_formats(tournament: Tournament) -> list[Format]:
    first = tournament.event_settings
    return [stage.format for stage in (first, *first.stages)] if first.stages else []


def file_name(tournament: Tournament) -> str:
    return plain_word(tournament.settings.name) or tournament.id


def plain_word(name: str) -> str:
    """Only letters, digits and inner hyphens, so that it is one word to a shell and to any file system."""
    name = unicodedata.normalize("NFKC", name)
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in name).split()
    return "-".join(words)[:LONGEST_FILE_NAME].rstrip("-")
