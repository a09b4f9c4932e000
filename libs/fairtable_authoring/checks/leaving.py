"""Time-outs and resignations, which may come at any moment."""

from typing import Any

from fairtable_authoring.checks.ending import check_places
from fairtable_authoring.checks.json_values import check_effects
from fairtable_authoring.guard import Broken, Refusal
from fairtable_authoring.playthrough import Playthrough, deciding
from fairtable_authoring.quoting import brief, written
from fairtable_rules import RESIGNED, TIMED_OUT, Over, Played

_POSITIONS = 8


def check(game: Playthrough) -> None:
    gone: set[int] = set()
    for _, awaiting in game.walk():
        if game.reached and (call := game.calls[game.reached - 1])[0] in ("resign", "time_out"):
            gone |= {call[1]} if game.answers[game.reached - 1].action in (RESIGNED, TIMED_OUT) else set()
        if awaited := gone.intersection(deciding(awaiting)):
            raise Broken(f"Seat {min(awaited)} has left the game, but is awaited.")
    for state, awaiting in game.walk(_POSITIONS):
        for seat in range(game.seats):
            _check_resignation(game, state, seat)
        for seat in deciding(awaiting):
            _check_time_out(game, state, seat)


def _check_resignation(game: Playthrough, state: Any, seat: int) -> None:
    played, call, at = game.guard.attempt("resign", state, seat), written("resign", state, seat), game.reached
    if isinstance(played, Refusal):
        # A seat that is never awaited again may be out by the rules, and then has nothing to resign.
        for later in range(at, len(game.awaited)):
            if seat in deciding(game.awaited[later]):
                game.reached = later
                raise Broken(f"A seat may resign at any moment, but after {at} moves {call} raises: {played.message}")
    elif played.action != RESIGNED:
        raise Broken(f"The action of {call} must be RESIGNED, not {brief(played.action)}.")
    else:
        _check_gone(game, played, call, seat, "resignation")


def _check_time_out(game: Playthrough, state: Any, seat: int) -> None:
    played, call = game.guard.call("time_out", state, seat), written("time_out", state, seat)
    if played.action == TIMED_OUT:
        _check_gone(game, played, call, seat, "time")
    elif not isinstance(played.action, str) or isinstance(
        game.guard.attempt("play", state, seat, played.action), Refusal
    ):
        raise Broken(
            f"The action of {call} must be TIMED_OUT or one that the seat could play, not {brief(played.action)}."
        )


def _check_gone(game: Playthrough, played: Played[Any], call: str, seat: int, reason: str) -> None:
    check_effects(played.effects, call)
    awaiting = game.guard.call("awaiting", played.state)
    if seat in deciding(awaiting):
        raise Broken(f"Seat {seat} is still awaited after {call}.")
    if isinstance(awaiting, Over):
        check_places(awaiting, game.seats)
    if game.seats == 2 and isinstance(awaiting, Over):
        if awaiting.places[seat] < awaiting.places[1 - seat]:
            raise Broken(f"Seat {seat} wins by {call}: the places are {awaiting.places}.")
        if awaiting.reason != reason:
            raise Broken(f'After {call} the game must await `Over(places, reason="{reason}")`, not {awaiting}.')
