"""What is due at a board whose players agree on their time. The host goes by this, and a verifier holds it to it."""

from typing import Literal, NamedTuple

from fairtable_tournament_log import stages
from fairtable_tournament_log.arrangement import DAY, HOUR, MINUTE, Arrangement, RoundDates
from fairtable_tournament_log.state import Places, RoundBoard, Tournament

LIVE_BELOW = HOUR
"""With this long for a move, nobody need be at the table at the same time. A log's rules never change it."""
TOO_LATE = 15 * MINUTE
"""A table that the host could not open by then is not opened, since its players will have given up."""
LEAST_WINDOW = 3 * DAY


class Due(NamedTuple):
    type: Literal["table_called", "time_lapsed", "overdue", "defaulted"]
    at: int


def dates_of(tournament: Tournament, round: int) -> RoundDates:
    return tournament.dates.get(round, RoundDates())


def is_by_agreement(tournament: Tournament) -> bool:
    """Of the next round. One that a league's director left undated must not open its tables in the night."""
    dates = tournament.dates.get(len(tournament.rounds) + 1)
    goes_on = bool(tournament.dates and tournament.rounds) and tournament.rounds[-1].by_agreement
    # A stage that has a start of its own is played at that time.
    dated = bool(dates.deadline) if dates else goes_on and not stages.next_start(tournament)
    return dated and stages.next_settings(tournament).clock.per_move < LIVE_BELOW


def least_deadline(dates: RoundDates, at: int) -> int:
    """For a game that comes up late: its players get half of the round's time, or three days if that is less."""
    return dates.deadline and at + min(LEAST_WINDOW, (dates.deadline - max(dates.starts_at, dates.set_at)) // 2)


def deadline_of(tournament: Tournament, table: RoundBoard) -> int:
    """0 if it has none."""
    extended_to = table.arrangement.extended_to if table.arrangement else 0
    return max(dates_of(tournament, table.game.round).deadline, extended_to)


def open_arrangement(table: RoundBoard | None) -> Arrangement | None:
    """If the board has neither a table nor a result."""
    return table.arrangement if table and table.match is None and table.game.places is None else None


def default_at(tournament: Tournament, table: RoundBoard) -> int:
    """The earliest at which the default applies. 0 if it waits for a director."""
    assert table.arrangement
    overdue_at = table.arrangement.overdue_at or deadline_of(tournament, table)
    applies = overdue_at and tournament.default == "forfeit" and not tournament.paused_at
    return overdue_at + tournament.grace if applies else 0


def due(tournament: Tournament, table: RoundBoard) -> Due | None:
    """The host's next event about the board, if nobody does anything."""
    if tournament.status != "running" or not (arrangement := open_arrangement(table)):
        return None
    if has_lost_a_player(tournament, table):
        return Due("defaulted", 0)
    if agreed := arrangement.agreed:
        return Due("time_lapsed", agreed.time + TOO_LATE) if tournament.paused_at else Due("table_called", agreed.time)
    if tournament.paused_at:
        return None
    if not arrangement.overdue_at:
        return Due("overdue", deadline) if (deadline := deadline_of(tournament, table)) else None
    return Due("defaulted", at) if (at := default_at(tournament, table)) else None


def has_lost_a_player(tournament: Tournament, table: RoundBoard) -> bool:
    return any(tournament.entrants[number].out for number in table.game.seats)


def default_places(tournament: Tournament, table: RoundBoard) -> Places:
    """Whoever came more often wins, or else the only one who offered a time. A bracket falls back on the seeds."""
    seats, arrangement = table.game.seats, table.arrangement
    assert arrangement
    if has_lost_a_player(tournament, table):
        return tuple(None if tournament.entrants[number].out else 1 for number in seats)
    stage = tournament.stage_of(table)
    claims = [
        (
            arrangement.came[number],
            arrangement.offered[number] > 0,
            -stage.entrants.index(number) if stage.traits.bracket else 0,
        )
        for number in seats
    ]
    return tuple(1 if claim > min(claims) else None for claim in claims)


def is_missed(tournament: Tournament, table: RoundBoard, places: Places) -> bool:
    """Whether a match that ended so has no result, and leaves its players to agree on another time."""
    return table.arrangement is not None and None in places and not (tournament.closed or table.game.annulled)


def give_time(tournament: Tournament, table: RoundBoard, until: int) -> None:
    assert table.arrangement
    if until > deadline_of(tournament, table):
        table.arrangement.extended_to, table.arrangement.overdue_at = until, 0
