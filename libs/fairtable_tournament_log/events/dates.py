"""Events about the rounds' dates, and about a game that is unplayed at its deadline."""

from typing import Any, cast, get_args

from fairtable_record import Event, Unsound
from fairtable_record.errors import list_of, optional, required
from fairtable_tournament_log import dated, pairing_codec
from fairtable_tournament_log.arrangement import DAY, Default, RoundDates
from fairtable_tournament_log.events import tables
from fairtable_tournament_log.events.times import check_due, waiting_board
from fairtable_tournament_log.state import InvalidTransition, Tournament

MOST_DATED_ROUNDS, LONGEST_GRACE, LATEST_TIME = 100, 30 * DAY, 2**43


def dates_set(tournament: Tournament, event: Event) -> None:
    """Rounds that it leaves out keep their dates. One with neither a start nor a deadline loses them."""
    data = event.data
    changed = dict(_read(tournament, row, event) for row in list_of(data, "rounds", dict))
    default, grace = optional(data, "default", str) or tournament.default, optional(data, "grace", int)
    if default not in get_args(Default) or not 0 <= (grace or 0) <= LONGEST_GRACE:
        raise InvalidTransition("invalid", "`default` is `forfeit` or `director`, and `grace` is at most 30 days")
    tournament.default, tournament.grace = cast(Default, default), tournament.grace if grace is None else grace
    tournament.dates_seq = event.seq
    for number, dates in changed.items():
        before = dated.dates_of(tournament, number)
        if dates.starts_at or dates.deadline:
            tournament.dates[number] = dates
            tournament.removed_dates.pop(number, None)
        elif tournament.dates.pop(number, None):
            tournament.removed_dates[number] = before._replace(seq=event.seq)
        if dates.deadline != before.deadline and number <= len(tournament.rounds):
            for arrangement in filter(None, (table.arrangement for table in tournament.rounds[number - 1].tables)):
                arrangement.overdue_at = 0
                arrangement.extended_to = arrangement.extended_to if dates.deadline else 0


def _read(tournament: Tournament, row: dict[str, Any], event: Event) -> tuple[int, RoundDates]:
    number, starts_at, deadline = (required(row, name, int) for name in ("round", "starts_at", "deadline"))
    if not (1 <= number <= MOST_DATED_ROUNDS and 0 <= starts_at < LATEST_TIME and 0 <= deadline < LATEST_TIME):
        raise InvalidTransition(
            "invalid", f"rounds 1 to {MOST_DATED_ROUNDS} can have dates, in milliseconds since 1970"
        )
    if (starts_at or deadline) and tournament.event_settings.has_arena(after=tournament.stage.stages_over):
        raise InvalidTransition("arena_dates", "an arena has no rounds to date; give it a start time and a duration")
    if deadline and tournament.settings.plan.seats > 2:
        raise InvalidTransition(
            "race_deadline", "only two players can agree on a time; give a race's round only a start"
        )
    before, round = dated.dates_of(tournament, number), str(number)
    if 0 < deadline <= starts_at:
        raise InvalidTransition("deadline_before_start", f"round {number} must start before its deadline", round=round)
    if 0 < deadline <= event.at and deadline != before.deadline:
        raise InvalidTransition("past_deadline", f"the new deadline of round {number} is in the past", round=round)
    if number <= len(tournament.rounds) and starts_at > event.at:
        detail = f"round {number} has been published; take it back to start it later"
        raise InvalidTransition("round_begun", detail, round=round)
    return number, RoundDates(
        starts_at, deadline, before.set_at if deadline == before.deadline else event.at, event.seq
    )


def extended(tournament: Tournament, event: Event) -> None:
    """One board gets a later deadline than its round."""
    (table, arrangement), deadline = waiting_board(tournament, event), required(event.data, "deadline", int)
    author, round = event.data["by"]["player"], table.game.round
    if tournament.holders.get(author) in table.game.seats and tournament.role_of(author) != "director":
        raise InvalidTransition("forbidden", "only a director may give their own game more time")
    if not max(event.at, dated.dates_of(tournament, round).deadline - 1) < deadline < LATEST_TIME:
        raise InvalidTransition("no_more_time", "choose a time in the future that is not before the round's deadline")
    arrangement.extended_to, arrangement.overdue_at = deadline, 0
    arrangement.proposals.clear()
    arrangement.steps.append(event)


def overdue(tournament: Tournament, event: Event) -> None:
    table, arrangement = waiting_board(tournament, event)
    check_due(tournament, table, "overdue", event.at)
    arrangement.overdue_at, arrangement.proposal = event.at, None
    arrangement.steps.append(event)


def defaulted(tournament: Tournament, event: Event) -> None:
    """No director decided in time, or a player has left the tournament."""
    table, arrangement = waiting_board(tournament, event)
    check_due(tournament, table, "defaulted", event.at)
    places = pairing_codec.places_in(event.data, len(table.game.seats))
    if places != dated.default_places(tournament, table):
        raise Unsound("the default does not follow from who proposed and who came")
    tables.stop_playing(tournament, table, event.at)
    tables.give_away(table, [number for number, place in zip(table.game.seats, places, strict=True) if place])
    table.given_away = dated.has_lost_a_player(tournament, table)
    arrangement.defaulted = not table.given_away
    arrangement.steps.append(event)
