"""A notice as plain text, in its reader's language and time zone. The messages are the catalogues' `sent.*`."""

from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from fairtable_api.inbox import Notice
from fairtable_api.tournaments.series import NEVER_STARTED, WEEK_SKIPPED
from fairtable_messages.delivery.preferences import Preferences
from fairtable_pictures.messages import MESSAGES
from fairtable_rules.game_words import title_of

_HOST_REASONS = {WEEK_SKIPPED: "sent.reason.week_skipped", NEVER_STARTED: "sent.reason.never_started"}


class Words(NamedTuple):
    title: str
    """One line, with nothing in it that a user wrote."""
    body: str
    """A line of details, then an announcement's own lines."""


def say(language: str, key: str, **arguments: object) -> str:
    """A catalogue's message that begins with `sent.` or `mail.`. Its arguments are put in as they are."""
    return MESSAGES.get(language, MESSAGES["en"])[key].format(**arguments)


def words_of(notice: Notice, reader: Preferences) -> Words:
    language = reader.language
    details = (
        notice.tournament_name or _title_of(notice.game, language),
        notice.round and say(language, "sent.round", number=notice.round),
        notice.table and say(language, "sent.table", number=notice.table),
        ", ".join(player.name for player in notice.players),
        notice.time and time_in_words(notice.time, reader),
        notice.deadline and say(language, "sent.until", time=time_in_words(notice.deadline, reader)),
    )
    line = " · ".join(detail for detail in details if detail)
    extended = notice.kind == "dates_changed" and notice.players
    title = "check_in" if notice.check_in else "more_time" if extended else notice.kind
    reason = _HOST_REASONS.get(notice.text or "")
    return Words(
        say(language, f"sent.title.{title}" + (f".{notice.entry}" if notice.entry else "")),
        "\n".join(filter(None, (line, say(language, reason) if reason else notice.text))),
    )


def time_in_words(at: int, reader: Preferences) -> str:
    """It names the day and the zone, since it may be read much later and elsewhere."""
    local = datetime.fromtimestamp(at // 1000, ZoneInfo(reader.time_zone))
    zone = local.strftime("%Z")
    return say(
        reader.language,
        "sent.day",
        weekday=say(reader.language, "sent.weekdays").split()[local.weekday()],
        day=local.day,
        month=say(reader.language, "sent.months").split()[local.month - 1],
        # A zone that has no abbreviation gives its offset, such as +05.
        time=f"{local:%H:%M} {zone if zone.isalpha() else 'UTC' + zone}",
    )


def _title_of(game: str | None, language: str) -> str | None:
    return game and title_of(game, language)
