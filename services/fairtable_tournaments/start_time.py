"""A scheduled start is a time of day, so it goes by people's watches as well as by site time."""

from fairtable_runtime.site_time.clock import site_clock
from fairtable_tournament_log import schedule
from fairtable_tournament_log.state import Tournament


def next_round_at(tournament: Tournament) -> int | None:
    """In site time. It is never before the log's own schedule, to which a verifier holds the host."""
    due = schedule.next_round_at(tournament)
    if due and tournament.status == "entry":
        return due + site_clock.ahead_ms
    starts_at = schedule.next_round_starts_at(tournament) if due else 0
    return max(due, starts_at + site_clock.ahead_ms) if due and starts_at else due


def entry_closes_at(tournament: Tournament) -> int | None:
    """In site time."""
    set_for = tournament.settings.entry_closes_at
    return set_for + tournament.closing_delay + site_clock.ahead_ms if set_for else None
