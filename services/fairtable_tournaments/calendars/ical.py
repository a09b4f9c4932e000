"""Entries as an iCalendar file (RFC 5545). Times are in UTC, which a calendar shows in its reader's zone."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from icalendar import Calendar, Event, vDuration

from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.calendars.entries import Entry

REFRESH = timedelta(hours=1)


def calendar_file(name: str, origin: str, entries: Iterable[tuple[Tournament, Entry]]) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//fairtable//calendar//EN")
    calendar.add("version", "2.0")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    calendar.add("refresh-interval", vDuration(REFRESH), {"value": "DURATION"})
    for tournament, entry in entries:
        event, called_off = Event(), tournament.status == "cancelled"
        event.add("uid", f"{tournament.id}-{entry.key}@fairtable")
        event.add("dtstamp", _utc(tournament.last.at))
        event.add("sequence", entry.version + called_off)
        event.add("summary", entry.title)
        event.add("dtstart", _utc(entry.start))
        if entry.end > entry.start:
            event.add("dtend", _utc(entry.end))
        event.add("status", "CANCELLED" if entry.cancelled or called_off else "CONFIRMED")
        event.add("transp", "OPAQUE" if entry.busy else "TRANSPARENT")
        event.add("url", f"{origin}/t/{tournament.id}")
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _utc(ms: int) -> datetime:
    return datetime.fromtimestamp(ms // 1000, UTC)
