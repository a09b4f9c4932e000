"""What every game in the catalogue must do."""

import ast
import json
import sys
from collections import Counter
from pathlib import Path

import pytest

import fairtable_rules
from fairtable_rules import ALL, Decide, Illegal, Over, Shuffle, Unreadable, games, rules_for
from tests.unit.rules.helpers import EVERY_TABLE, apply, random_game, refused


def boop_pieces(rules, state):
    bed, _, *pools = rules.view(state, None)["position"].split()
    return [bed.lower().count(side) + sum(map(int, pool.split(","))) for side, pool in zip("og", pools, strict=True)]


def bugrace_cards(rules, state):
    held = [card for racer in state.racers for card in racer.pack + racer.hand]
    return Counter([*state.pile, *state.played, *held])


CONSERVED = {"boop": boop_pieces, "bugrace": bugrace_cards}


def assert_json_ready(value):
    def no_float(text):
        pytest.fail(f"{text} is a float")

    # A tuple, or a key that is not text, would come back different.
    assert json.loads(json.dumps(value), parse_float=no_float) == value
    assert json.dumps(value, ensure_ascii=False).isascii()


def check_offers(rules, state, seats):
    awaiting = rules.awaiting(state)
    for seat in range(seats):
        legal = rules.legal(state, seat)
        assert legal == sorted(set(legal))
        assert bool(legal) == (isinstance(awaiting, Decide) and seat in awaiting.seats)
        for action in legal:
            rules.play(state, seat, action)
        if not legal:
            with pytest.raises(Illegal):
                rules.time_out(state, seat)
    for viewer in None, ALL, *range(seats):
        assert_json_ready(rules.view(state, viewer))


def check_call(rules, state, call):
    """Returns the call as a record would hold it."""
    method, *arguments = call
    if method == "deal":
        assert rules.awaiting(state) == Shuffle(tuple(sorted(arguments[0])))
        return call
    played = getattr(rules, method)(state, *arguments)
    assert_json_ready(played.effects)
    assert played.effects and all(effect["type"] for effect in played.effects)
    if method != "play":
        return call
    assert rules.preview(state, *arguments).action == played.action
    return "play", arguments[0], played.action


@pytest.mark.parametrize(("seed", "mishaps"), [(1, 0), (2, 0.03), (3, 0.3), (4, 0.6)])
@pytest.mark.parametrize(("rules", "seats", "options"), EVERY_TABLE)
def test_random_play(rules, seats, options, seed, mishaps):
    conserved = CONSERVED[rules.id.partition("/")[0]]
    replayed = rules.start(seats, options)
    material, steps = conserved(rules, replayed), [0]
    for state, call in random_game(rules, seats, options, seed, mishaps):
        assert replayed == state and hash(replayed) == hash(state)
        assert conserved(rules, state) == material
        check_offers(rules, state, seats)
        if isinstance(awaiting := rules.awaiting(state), Decide):
            assert awaiting.step - steps[-1] in (0, 1)
            steps.append(awaiting.step)
        if call:
            replayed = apply(rules, replayed, check_call(rules, state, call))
    over = rules.awaiting(replayed)
    assert isinstance(over, Over) and len(over.places) == seats
    assert all(place == 1 + sum(other < place for other in over.places) for place in over.places)
    with refused("game_over"):
        rules.resign(replayed, 0)
    with refused("game_over"):
        rules.play(replayed, 0, "")


@pytest.mark.parametrize("seat", [-1, 4, True, "0", 0.0])
@pytest.mark.parametrize("game", games())
def test_a_seat_that_is_not_at_the_table_gets_nothing(game, seat):
    rules = rules_for(game)
    state = rules.start(rules.seat_counts[0], {})
    assert rules.legal(state, seat) == []
    for method, *text in ("view",), ("resign",), ("time_out",), ("play", ""), ("preview", ""):
        with refused("no_such_seat"):
            getattr(rules, method)(state, seat, *text)


def test_the_catalogue():
    assert games() == ("boop", "bugrace")
    assert rules_for("boop") is rules_for("boop/1")
    assert rules_for("boop").modes == {"standard": {}}
    assert rules_for("bugrace").modes == {"family": {"mode": "family"}, "expert": {"mode": "expert"}}
    for name in "chess", "boop/2", None:
        with refused("unknown_game", Unreadable, match="boop.* or bugrace"):
            rules_for(name)


def test_the_rules_import_only_the_standard_library():
    imported = set()
    for path in Path(fairtable_rules.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module)
    packages = {name.partition(".")[0] for name in imported}
    assert "typing" in packages
    assert packages - {"fairtable_rules"} <= sys.stdlib_module_names
