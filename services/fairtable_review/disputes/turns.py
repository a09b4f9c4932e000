"""A finished game as each seat's turns, for the fair-play evidence. Pure."""

from itertools import pairwise
from typing import NamedTuple

from fairtable_domain.stored_history import stored_history
from fairtable_proto.v1.bots_pb2 import PlayedGame, PlayedTurn
from fairtable_record import Match
from fairtable_rules.analysis_parts import FairPlay, has_fair_play


class GameTurns(NamedTuple):
    seats: list[PlayedGame]
    players: set[str]
    """Everyone who has had a seat in it."""
    started_at: int
    spectator_delay: int


def turns_in(record: bytes) -> GameTurns:
    history = list(stored_history(record))
    terms, started = history[0].terms, [match for match in history if match.full]
    seats = [PlayedGame(clock=repr(terms.clock)) for _ in range(terms.seats)]
    rules, turn = terms.rules, None
    for before, after in pairwise(started):
        # An earlier version of a game's rules may lack what its newest has.
        if before.result or not has_fair_play(rules):
            break
        if turn is None and before.to_act:
            turn = _new_turn(rules, seats[before.to_act[0]], before)
        if turn is not None:
            event = after.last
            turn.end = event.at
            turn.took += event.at - before.last.at if before.to_act else 0
            if event.type == "clock_adjusted" and event.data["why"] == "outage":
                turn.took = max(turn.took - max(event.data["to"] - max(event.data["from"], turn.start), 0), 0)
            if event.type == "acted":
                turn.played, turn = event.data["action"], None
    players = {seat.player for match in history for seat in match.seats if seat}
    return GameTurns(seats, players, (started or history)[0].last.at, terms.spectator_delay)


def _new_turn(rules: FairPlay, game: PlayedGame, match: Match) -> PlayedTurn:
    view = match.terms.rules.view(match.state, None)
    position, moves_left = rules.position_of(view), rules.moves_left(view)
    return game.turns.add(move=match.step + 1, position=position, moves_left=moves_left, start=match.last.at)
