"""The event by which the host gives back the time that an outage took."""

from fairtable_record import Event, Unsound
from fairtable_record.errors import list_of, required
from fairtable_tournament_log import schedule
from fairtable_tournament_log.state import Tournament


def outage(tournament: Tournament, event: Event) -> None:
    start, end, ms = (required(event.data, name, int) for name in ("from", "to", "ms"))
    list_of(event.data, "away", str)
    of_entry = event.data.get("moves") == "closing"
    if not (tournament.closing_timed_from if of_entry else tournament.timed_from) <= start < end <= event.at:
        raise Unsound("the outage is in the future, or is from before the time that it is said to have taken")
    deadline = schedule.closing(tournament) if of_entry else schedule.deadline(tournament)
    if not deadline or not 0 < ms == deadline.time_lost(start, end) or event.data.get("moves") != deadline.kind:
        raise Unsound("an outage gives back exactly the time that it took from the deadline that it moves")
    tournament.outages.append(event)
    if of_entry:
        tournament.closing_delay, tournament.closing_timed_from = tournament.closing_delay + ms, end
        return
    if deadline.kind == "start":
        tournament.start_delay += ms
    elif deadline.kind == "break":
        tournament.idle_since += ms + deadline.at - schedule.rest_ends_at(tournament)
    else:
        tournament.paused_for += ms
    tournament.timed_from = end
