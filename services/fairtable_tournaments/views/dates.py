"""The rounds' dates, and how a board's players are agreeing on a time."""

from fairtable_api.tournaments import dates as api
from fairtable_record import Event
from fairtable_tournament_log import dated
from fairtable_tournament_log.arrangement import Proposal
from fairtable_tournament_log.state import RoundBoard, Tournament

MOST_STEPS = 50
_PRIVATE = ("time_proposed", "time_accepted", "time_withdrawn")


def dates(tournament: Tournament) -> api.Dates:
    return api.Dates(
        rounds=[
            api.RoundDates(round=number, starts_at=one.starts_at or None, deadline=one.deadline or None)
            for number, one in sorted(tournament.dates.items())
        ],
        default=tournament.default,
        grace=tournament.grace / 1000,
    )


def board_time(tournament: Tournament, table: RoundBoard) -> api.BoardTime | None:
    if not (arrangement := table.arrangement):
        return None
    waits = dated.open_arrangement(table) is not None
    return api.BoardTime(
        agreed=arrangement.agreed.time if arrangement.agreed and (waits or table.match) else None,
        deadline=dated.deadline_of(tournament, table) or None,
        overdue=waits and bool(arrangement.overdue_at),
        defaulted=arrangement.defaulted and not table.entered,
    )


def overdue_count(tournament: Tournament) -> int:
    return sum(bool(table.arrangement and table.arrangement.overdue_at) for table in tournament.waiting)


def arrangements(tournament: Tournament, reader: str, round: int) -> api.Arrangements:
    """Of a round or, with 0, those that wait for a time. An entrant is given only their own."""
    rounds = tournament.rounds[round - 1 : round]
    tables = [table for one in rounds for table in one.tables] if round else tournament.waiting
    found = (arrangement(tournament, table) for table in tables if _may_see(tournament, reader, table))
    return api.Arrangements(arrangements=[one for one in found if one])


def arrangement(tournament: Tournament, table: RoundBoard) -> api.Arrangement | None:
    if not (own := table.arrangement):
        return None
    waits = dated.open_arrangement(table) is not None and not tournament.closed
    times = {step.seq: step.data["time"] for step in own.steps if step.type == "time_proposed"}
    waiting_as = "overdue" if own.overdue_at else "agreed" if own.agreed else "open"
    return api.Arrangement.model_validate(
        {
            "round": table.game.round,
            "board": table.board,
            "status": waiting_as if waits else "playing" if table.match in tournament.playing else "over",
            "match": table.match,
            "seats": [
                api.Effort(
                    number=number,
                    name=tournament.name_of(tournament.entrants[number]),
                    offered=own.offered[number],
                    came=own.came[number],
                    missed=own.missed[number],
                    default_place=place,
                )
                for number, place in zip(table.game.seats, dated.default_places(tournament, table), strict=True)
            ],
            "proposal": _proposal(own.proposal) if waits else None,
            "agreed": _proposal(own.agreed) if waits or table.match else None,
            "deadline": dated.deadline_of(tournament, table) or None,
            "default_at": (waits and dated.default_at(tournament, table)) or None,
            "steps": [_step(step, times) for step in own.steps[-MOST_STEPS:]],
        }
    )


def is_private(tournament: Tournament, reader: str, event: Event) -> bool:
    """When somebody is free is for their opponent and the staff, until the whole log is given out with the bundle."""
    if event.type not in _PRIVATE or tournament.is_official(reader) or tournament.at_rest:
        return False
    entrant, round, board = tournament.entry_of(reader), event.data["round"], event.data["board"]
    # A round that was published later has other players at that board.
    stands = round <= len(tournament.rounds) and tournament.rounds[round - 1].seq < event.seq
    return not (entrant and stands and entrant.number in tournament.board(round, board).game.seats)


def _may_see(tournament: Tournament, reader: str, table: RoundBoard) -> bool:
    entrant = tournament.entry_of(reader)
    return tournament.is_official(reader) or (entrant is not None and entrant.number in table.game.seats)


def _proposal(one: Proposal | None) -> api.Proposal | None:
    return one and api.Proposal(id=one.seq, entrant=one.entrant, time=one.time, now=one.now, open_until=one.open_until)


def _step(event: Event, times: dict[int, int | None]) -> dict[str, object]:
    data = event.data
    time = data.get("deadline") or times.get(data.get("proposal", event.seq))
    about = {"entrant": data.get("entrant"), "time": time, "came": data.get("came", [])}
    return {"seq": event.seq, "at": event.at, "type": event.type} | about
