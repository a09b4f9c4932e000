"""Who is awaited, what they are offered, and how decisions are counted."""

from typing import Any

from fairtable_authoring.guard import Broken, Refusal
from fairtable_authoring.playthrough import Playthrough, deciding, some
from fairtable_authoring.quoting import brief, written
from fairtable_rules import Decide

LONGEST_ACTION = 300
"""What HTTP takes."""
_ACTIONS_TRIED = 8


def check(game: Playthrough) -> None:
    _check_steps(game)
    offered: set[str] = set()
    for state, awaiting in game.walk():
        for seat in range(game.seats):
            if seat in deciding(awaiting):
                offered |= _check_offers(game, state, seat, offered)
            elif legal := game.guard.call("legal", state, seat):
                raise Broken(f"Seat {seat} is not awaited, so its legal actions must be [], not {brief(legal)}.")


def _check_steps(game: Playthrough) -> None:
    before: Decide | None = None
    left: set[int] = set()
    for state, awaiting in game.walk():
        at = game.reached
        call = game.calls[at - 1] if at else ("start",)
        if call[0] in ("play", "time_out"):
            left.discard(call[1])
        if not isinstance(awaiting, Decide):
            continue
        if before is None:
            if awaiting.step != 0 and all(made[0] == "deal" for made in game.calls[:at]):
                raise Broken(f"The first step must be 0, not {awaiting.step}.")
        elif awaiting.step < before.step:
            raise Broken(f"The step falls from {before.step} to {awaiting.step}. It must rise with each decision.")
        elif awaiting.step == before.step:
            if again := set(awaiting.seats) - left:
                raise Broken(f"Seat {min(again)} has a new decision, so the step must rise. It stays {before.step}.")
        elif call[0] == "play" and left == set(awaiting.seats) and _same_offers(game, game.states[at - 1], state, left):
            raise Broken(
                f"The step rises to {awaiting.step} while seat {min(left)} has still to make the same decision, so"
                " its action would be refused as too late. The step must hold until all have decided."
            )
        before, left = awaiting, set(awaiting.seats)


def _same_offers(game: Playthrough, one: Any, other: Any, seats: set[int]) -> bool:
    return all(game.legal(one, seat) == game.legal(other, seat) for seat in seats)


def _check_offers(game: Playthrough, state: Any, seat: int, offered_earlier: set[str]) -> set[str]:
    guard, dice, legal = game.guard, game.dice("offers", game.reached), game.legal(state, seat)
    if legal != sorted(set(legal)):
        raise Broken(f"Legal actions must be distinct and sorted as text, but those of seat {seat} are {brief(legal)}.")
    for action in legal:
        if not (action.strip() and action.isprintable() and len(action) <= LONGEST_ACTION):
            raise Broken(f"An action is 1 to {LONGEST_ACTION} printable characters, which {brief(action)} is not.")
    for action in some(dice, legal, _ACTIONS_TRIED):
        played = guard.call("play", state, seat, action)
        if (previewed := guard.call("preview", state, seat, action).action) != played.action:
            raise Broken(
                f"{written('preview', state, seat, action)} gives the action {brief(previewed)}, and `play` gives"
                f" {brief(played.action)}. They must agree."
            )
    for action in some(dice, sorted(offered_earlier.difference(legal)), _ACTIONS_TRIED):
        played = guard.attempt("play", state, seat, action)
        if not isinstance(played, Refusal) and all(guard.call("play", state, seat, one) != played for one in legal):
            raise Broken(f"{written('play', state, seat, action)} is accepted, though `legal` no longer offers it.")
    return set(legal)
