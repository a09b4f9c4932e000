"""What a view hides, nothing else gives away.

Only a game's views say what is secret in it. So a game is compared with its twins, which differ from it in one move,
or in two cards of one shuffle. Whoever has seen no difference so far must be told none by any other means.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from fairtable_authoring.guard import Broken, Guard, Refusal
from fairtable_authoring.job import Call
from fairtable_authoring.playthrough import Playthrough, deciding, fits, some
from fairtable_authoring.quoting import both, brief, name_of, written
from fairtable_rules import ALL, Awaiting, Decide, Json, Viewer
from fairtable_rules.registry import info_for

_FIRST_MOVES = 4
_SWAPS = 12
"""In the first shuffle. Later ones get fewer."""
_MOVES_FOLLOWED = 24
_TEXTS_TRIED = 3


class Twin(NamedTuple):
    at: int
    call: Call
    """Takes the place of the game's call of that number."""
    difference: str


class Side(NamedTuple):
    state: Any
    awaiting: Awaiting
    effects: list[Json]


def check(game: Playthrough) -> None:
    for twin in sorted([*_other_moves(game), *_other_deals(game)], key=lambda twin: twin.at):
        try:
            _compare(game, twin)
        except Broken as broken:
            broken.why = f"Compare this game with one in which {twin.difference}.\n{broken.why}"
            raise


def _other_moves(game: Playthrough) -> Iterator[Twin]:
    for at, (method, *arguments) in enumerate(game.calls):
        if method == "play" and game.sampled(at, _FIRST_MOVES):
            game.reached, (seat, action) = at, arguments
            others = [other for other in game.legal(game.states[at], seat) if other != action]
            for other in some(game.dice("other move", at, action), others, 1):
                yield Twin(at, ("play", seat, other), f"seat {seat} plays {other!r} for {action!r} at move {at + 1}")


def _other_deals(game: Playthrough) -> Iterator[Twin]:
    deals = [(at, call[1]) for at, call in enumerate(game.calls) if call[0] == "deal" and len(set(call[1])) > 1]
    for earlier, (at, order) in enumerate(deals):
        dice = game.dice("other deal", order)
        for number in range(_SWAPS // (earlier + 1) or game.sampled(at, _SWAPS)):
            # Cards are dealt from one end or the other, and those in the middle of a large deck seldom come into play.
            cards, near = list(order), int(len(order) * dice.random() ** 2)
            i = len(cards) - 1 - near if number % 4 == 1 else near
            j = dice.choice([j for j, card in enumerate(cards) if card != cards[i]])
            cards[i], cards[j] = cards[j], cards[i]
            swap = f"{cards[j]!r} and {cards[i]!r} change places in the shuffle at move {at + 1}"
            yield Twin(at, ("deal", cards), swap)


def _compare(game: Playthrough, twin: Twin) -> None:
    """Probing is slow, so it is done where the twins part, and at the last position that looks the same in both."""
    blind = [viewer for viewer in game.viewers if twin.call[0] == "deal" or viewer != twin.call[1]]
    other, unprobed = Side(game.states[twin.at], game.awaited[twin.at], []), None
    for at, call in enumerate([twin.call, *game.calls[twin.at + 1 : twin.at + _MOVES_FOLLOWED]], twin.at):
        if not blind or not fits(game.guard, other.state, other.awaiting, call):
            break
        game.reached, other = at + 1, _after(game, other.state, call)
        real = Side(game.states[at + 1], game.awaited[at + 1], [] if call[0] == "deal" else game.answers[at].effects)
        if real.state == other.state:
            break
        sights = {viewer: (_sight(game, real, viewer), _sight(game, other, viewer)) for viewer in game.viewers}
        seeing = [viewer for viewer, (one, two) in sights.items() if one != two]
        if at == twin.at and call[0] == "play":
            _check_open_step(game.awaited[at], real, other, sights, seeing)
        _check_viewers(game, blind, seeing, sights)
        if real.effects != other.effects:
            if None in blind and None not in seeing and seeing:
                _judge_effects(game, twin, real, other)
            break
        if None in blind and None not in seeing and (seeing or twin.call[0] == "play"):
            game.showed_a_secret = True
        if unprobed:
            _probe(game, *unprobed, [viewer for viewer in blind if viewer in seeing])
        blind = [viewer for viewer in blind if viewer not in seeing]
        unprobed = None if at == twin.at else (at + 1, real, other)
        _probe(game, at + 1, real, other, blind, only_legal=at > twin.at)
    if unprobed:
        _probe(game, *unprobed, blind)


def _after(game: Playthrough, state: Any, call: Call) -> Side:
    answer = game.guard.call(call[0], state, *call[1:])
    state, effects = (answer, []) if call[0] == "deal" else (answer.state, answer.effects)
    return Side(state, game.guard.call("awaiting", state), effects)


def _sight(game: Playthrough, side: Side, viewer: Viewer) -> tuple[Json, object]:
    """Everyone is told who is awaited, but not which cards are to be shuffled."""
    awaited = side.awaiting if isinstance(side.awaiting, Decide) else getattr(side.awaiting, "places", None)
    return game.guard.call("view", side.state, viewer), awaited


def _judge_effects(game: Playthrough, twin: Twin, real: Side, other: Side) -> None:
    """They differ, and the public view does not. That is right for a card that closes a trick, whoever plays it."""
    made_by_the_table = any(call[0] in ("resign", "time_out") for call in game.calls[: game.reached])
    if twin.call[0] == "deal" and not made_by_the_table:
        raise Broken(
            "The public view is the same in both, but the effects, which go to everyone, are not. Leave the secret"
            f" out of them; or if it is none, show it in the view.\n{both(real.effects, other.effects)}"
        )
    game.notes["effects"] = (
        f"everyone is told {brief(real.effects, 120)}, which the public view does not show. Is that move made openly?"
    )


def _check_open_step(
    before: Awaiting, real: Side, other: Side, sights: dict[Viewer, Any], seeing: list[Viewer]
) -> None:
    steps = {
        awaiting.step if isinstance(awaiting, Decide) else None for awaiting in (before, real.awaiting, other.awaiting)
    }
    if len(steps) > 1:
        return
    rule = "A choice must stay hidden until all who decide at once have chosen, or the last to choose knows it."
    for viewer in *deciding(real.awaiting), None:
        if viewer in seeing:
            raise Broken(f"The view of {name_of(viewer)} differs. {rule}\n{both(*sights[viewer])}")
    if real.effects != other.effects:
        raise Broken(
            f"The effects differ. {rule} In a SimpleGame, say `secrets = True`.\n{both(real.effects, other.effects)}"
        )


def _check_viewers(game: Playthrough, blind: list[Viewer], seeing: list[Viewer], sights: dict[Viewer, Any]) -> None:
    unaware = [viewer for viewer in blind if viewer not in seeing]
    if None in seeing and None in blind and unaware:
        raise Broken(
            f"The public sees a difference that {name_of(unaware[0])} does not, and any player can watch as the"
            f" public.\n{both(*sights[None])}"
        )
    if (seat := next((viewer for viewer in seeing if isinstance(viewer, int)), None)) is None:
        return
    if ALL in unaware:
        raise Broken(
            f"Seat {seat} sees a difference that ALL does not. An arbiter's view must show whatever a seat's"
            f" does.\n{both(*sights[seat])}"
        )
    if None in unaware and not info_for(game.guard.rules.id).secrets:
        raise Broken(f"Seat {seat} sees a difference that the public does not, so say `secrets = True` in the class.")


def _probe(
    game: Playthrough, at: int, real: Side, other: Side, viewers: list[Viewer], only_legal: bool = False
) -> None:
    """Asks both games all that these viewers could ask without making a move."""
    game.reached, guard = at, game.guard

    def compare(viewer: Viewer, method: str, *arguments: Any) -> None:
        one, two = (_answer(guard, side.state, method, *arguments) for side in (real, other))
        if one != two:
            call = "`layout(view)`" if method == "layout" else written(method, None, *arguments)
            raise Broken(
                f"Both look the same to {name_of(viewer)}, but {call} tells them apart. It must depend only on what"
                f" that viewer has been shown.\n{both(one, two)}"
            )

    for seat in [seat for seat in deciding(real.awaiting) if seat in viewers]:
        compare(seat, "legal", seat)
        for text in [] if only_legal else _texts(game, seat, real, other):
            compare(seat, "preview", seat, text)
            compare(seat, "play", seat, text)
    if viewers and not only_legal and hasattr(guard.rules, "layout"):
        compare(viewers[0], "layout", viewers[0])


def _answer(guard: Guard, state: Any, method: str, *arguments: Any) -> Any:
    if method == "layout":
        return guard.call("layout", guard.call("view", state, *arguments))
    answer = guard.attempt(method, state, *arguments)
    # Only a refusal is free: a move that is accepted has been made.
    return "accepted" if method == "play" and not isinstance(answer, Refusal) else answer


def _texts(game: Playthrough, seat: int, real: Side, other: Side) -> list[str]:
    """The seat's own actions, those that only one of the two games offers to anyone, and those made so far."""
    dice, own = game.dice("texts", game.reached), set(game.legal(real.state, seat))
    one, two = ({a for s in deciding(side.awaiting) for a in game.legal(side.state, s)} for side in (real, other))
    made = {call[2] for call in game.calls[: game.reached] if call[0] == "play"}
    return [text for texts in (own, one ^ two, made) for text in some(dice, sorted(texts), _TEXTS_TRIED)]
