"""Events by which two players agree on a time, and by which the host opens their table at it. None holds free text."""

from fairtable_record import Event, Unsound
from fairtable_record.errors import list_of, optional, quoted, required
from fairtable_tournament_log import dated
from fairtable_tournament_log.arrangement import DAY, Arrangement, Proposal
from fairtable_tournament_log.events import tables
from fairtable_tournament_log.state import InvalidTransition, Recall, RoundBoard, Tournament

FURTHEST = 366 * DAY


def time_proposed(tournament: Tournament, event: Event) -> None:
    """With no `time` it is an offer to play now. It takes the place of any proposal that waits for an answer."""
    table, arrangement, entrant = _own_board(tournament, event)
    time = optional(event.data, "time", int)
    proposal = Proposal(event.seq, entrant, event.at if time is None else time, time is None)
    _check_time(tournament, table, proposal, event.at)
    if (earlier := arrangement.proposal) and earlier.entrant == entrant:
        _take_back(arrangement, earlier, event.at)
    arrangement.proposal = proposal
    arrangement.proposals[entrant] += 1
    # An offer to play now may be made while the other sleeps, so it counts only once it is accepted.
    arrangement.offered[entrant] += not proposal.now
    arrangement.steps.append(event)


def time_accepted(tournament: Tournament, event: Event) -> None:
    table, arrangement, entrant = _own_board(tournament, event)
    if (proposal := _named(event, arrangement.proposal)).entrant == entrant:
        raise InvalidTransition("own_proposal", "this is your own proposal; wait for your opponent to answer it")
    _check_time(tournament, table, proposal, event.at)
    arrangement.proposal, arrangement.agreed = None, proposal
    arrangement.offered.update(table.game.seats if proposal.now else [entrant])
    arrangement.steps.append(event)


def time_withdrawn(tournament: Tournament, event: Event) -> None:
    """A player takes back their own proposal, or calls off the agreed time."""
    _, arrangement, entrant = _own_board(tournament, event)
    own = arrangement.proposal if arrangement.proposal and arrangement.proposal.entrant == entrant else None
    if (proposal := _named(event, own, arrangement.agreed)) is own:
        _take_back(arrangement, proposal, event.at)
    elif proposal.time <= event.at:
        raise InvalidTransition("table_open", "the agreed time has come; go to your table")
    else:
        arrangement.agreed = None
        arrangement.offered[entrant] -= 1
    arrangement.steps.append(event)


def table_called(tournament: Tournament, event: Event) -> None:
    (table, arrangement), match = waiting_board(tournament, event), required(event.data, "next", str)
    check_due(tournament, table, "table_called", event.at)
    if not match or match in tournament.by_match:
        raise Unsound("each board needs a match of its own")
    tournament.waiting.remove(table)
    tables.reopen(tournament, table, match, list(table.game.seats))
    arrangement.steps.append(event)


def time_lapsed(tournament: Tournament, event: Event) -> None:
    """An outage or a pause kept the table from opening. It counts against nobody, and leaves a day to agree again."""
    table, arrangement = waiting_board(tournament, event)
    if not arrangement.agreed or event.at < arrangement.agreed.time + dated.TOO_LATE:
        raise Unsound("an agreed time lapses only once it is too late to open its table")
    arrangement.agreed = None
    if dated.deadline_of(tournament, table):
        dated.give_time(tournament, table, event.at + DAY)
    arrangement.steps.append(event)


def time_missed(tournament: Tournament, event: Event) -> None:
    """The match ended unplayed, so it is recalled, and its board waits for another time."""
    match, came = required(event.data, "match", str), list_of(event.data, "came", int)
    table = tournament.playing.get(match)
    if table is None or table is not _board(tournament, event) or not (arrangement := table.arrangement):
        raise Unsound(f"{quoted(match)} is not being played at that board, at an agreed time")
    seats = table.game.seats
    if list(came) != [number for number in seats if number in came] or table.game.annulled:
        raise Unsound("those who came are listed in the order of their seats, at a board that still counts")
    tournament.results[match] = tuple(1 if number in came else None for number in seats) if len(came) == 1 else None
    tables.stop_playing(tournament, table, event.at)
    tables.recall(tournament, table, Recall("missed", "", event.at))
    tables.reopen(tournament, table, None, list(seats))
    arrangement.agreed = None
    arrangement.came.update(came)
    arrangement.missed.update(number for number in seats if number not in came)
    arrangement.steps.append(event)


def waiting_board(tournament: Tournament, event: Event) -> tuple[RoundBoard, Arrangement]:
    table = _board(tournament, event)
    if arrangement := dated.open_arrangement(table):
        return table, arrangement
    if table.arrangement and table.match in tournament.playing:
        raise InvalidTransition("table_open", "the table of this game is open")
    raise InvalidTransition("no_time_to_agree", "this board is not waiting for its players to agree on a time")


def check_due(tournament: Tournament, table: RoundBoard, type: str, at: int) -> None:
    if (due := dated.due(tournament, table)) is None or due.type != type or at < due.at:
        raise Unsound("the host acts on a board before the players' agreement or the round's dates allow it")


def _board(tournament: Tournament, event: Event) -> RoundBoard:
    return tournament.board(required(event.data, "round", int), required(event.data, "board", int))


def _own_board(tournament: Tournament, event: Event) -> tuple[RoundBoard, Arrangement, int]:
    if (entrant := required(event.data, "entrant", int)) not in _board(tournament, event).game.seats:
        raise InvalidTransition("forbidden", "only a board's own players agree on its time")
    return *waiting_board(tournament, event), entrant


def _named(event: Event, *proposals: Proposal | None) -> Proposal:
    seq = required(event.data, "proposal", int)
    if proposal := next((one for one in proposals if one and one.seq == seq), None):
        return proposal
    raise InvalidTransition("proposal_changed", "that proposal no longer stands; look again")


def _check_time(tournament: Tournament, table: RoundBoard, proposal: Proposal, at: int) -> None:
    deadline = dated.deadline_of(tournament, table)
    if 0 < deadline <= at:
        raise InvalidTransition("deadline_passed", "the deadline has passed; ask a director for more time")
    if proposal.now and tournament.paused_at:
        raise InvalidTransition("tournament_paused", "the tournament is paused, so no game can start now")
    if proposal.open_until <= at:
        raise InvalidTransition("past_time", "that time has passed; propose another")
    if proposal.time > (deadline or at + FURTHEST):
        raise InvalidTransition(
            "after_deadline", "choose a time before the deadline, or within a year if there is none"
        )


def _take_back(arrangement: Arrangement, proposal: Proposal, at: int) -> None:
    """One that went unanswered until its time still counts."""
    arrangement.proposal = None
    arrangement.offered[proposal.entrant] -= not proposal.now and at < proposal.time
