"""How a game stands once it is over."""

from typing import Any

from fairtable_authoring.guard import Broken, Refusal
from fairtable_authoring.playthrough import Playthrough
from fairtable_authoring.quoting import brief, written
from fairtable_rules import Over


def check(game: Playthrough) -> None:
    game.reached = len(game.calls)
    if not isinstance(over := game.awaited[-1], Over):
        return
    if all(call[0] == "deal" for call in game.calls) and not game.guard.rules.chance:
        raise Broken("The game is over before anybody has moved.")
    check_places(over, game.seats)
    if over.reason != "rules" and game.calls and game.calls[-1][0] == "play":
        raise Broken(f'The game is ended by a move, so its reason must be "rules", not {brief(over.reason)}.')
    plays = [call for call in game.calls if call[0] == "play"][-game.seats :]
    for method, *arguments in *plays, *((way, seat) for way in ("resign", "time_out") for seat in range(game.seats)):
        if not isinstance(game.guard.attempt(method, game.states[-1], *arguments), Refusal):
            raise Broken(f"The game is over, so {written(method, None, *arguments)} must raise Illegal.")


def check_places(over: Over, seats: int) -> None:
    places: Any = over.places
    whole = isinstance(places, tuple) and len(places) == seats and all(type(place) is int for place in places)
    if not (whole and all(place == 1 + sum(other < place for other in places) for place in places)):
        raise Broken(
            f"The places are {brief(places)}. They must be a tuple with a place for each of the {seats} seats, which"
            " is 1 plus the number of seats ahead of it. `fairtable_rules.ranked` makes them from scores."
        )
