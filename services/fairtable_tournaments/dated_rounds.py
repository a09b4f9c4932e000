"""What the host does by itself at boards whose players agree on their time."""

from collections.abc import Iterator

from fairtable_runtime.site_time.clock import site_clock
from fairtable_tournament_log import dated
from fairtable_tournament_log.state import RoundBoard, Tournament
from fairtable_tournaments import pairings
from fairtable_tournaments.live_tournament import UnitOfWork


def times_to_wake(tournament: Tournament) -> Iterator[int]:
    return (due.at for table in tournament.waiting if (due := _due(tournament, table)))


def do_what_is_due(work: UnitOfWork) -> bool:
    """False if a board must be looked at again, since players cannot reach the site or no table is to be had."""
    tournament = work.tournament
    boards = [(table, due) for table in tournament.waiting if (due := _due(tournament, table)) and due.at <= work.at]
    if not boards:
        return True
    if work.players_are_cut_off():
        return False
    has_tables, settled = work.shares.has_tables_for(tournament), True
    for table, due in boards:
        board = {"round": table.game.round, "board": table.board}
        if due.type == "defaulted":
            work.add("defaulted", None, **board, places=list(dated.default_places(tournament, table)))
        elif due.type == "overdue":
            work.add("overdue", None, **board)
        elif due.type == "time_lapsed" or work.at >= due.at + dated.TOO_LATE:
            work.add("time_lapsed", None, **board)
        elif has_tables:
            work.add("table_called", None, **board, next=pairings.new_match(work))
            work.requests.append(pairings.table_request(tournament, table, work.at))
        else:
            settled = False
    return settled


def _due(tournament: Tournament, table: RoundBoard) -> dated.Due | None:
    """A time of day goes by people's watches as well as by site time."""
    due, agreed = dated.due(tournament, table), table.arrangement and table.arrangement.agreed
    return due._replace(at=due.at + site_clock.ahead_ms) if due and not (agreed and agreed.now) else due
