"""boop. and Bug Race pass `check-game`, and keep the promises that it does not ask of every game."""

import ast
import sys
from collections import Counter

import pytest

from fairtable_authoring.guard import Watchdog
from fairtable_authoring.job import Job
from fairtable_authoring.random_games import check_random_games
from fairtable_rules import Decide, Unreadable, games, rules_for
from fairtable_rules.registry import without_version
from tests.support.installed_games import ROOT
from tests.unit.rules.helpers import EVERY_TABLE, random_game, refused


def boop_pieces(rules, state):
    bed, _, *pools = rules.view(state, None)["position"].split()
    return [bed.lower().count(side) + sum(map(int, pool.split(","))) for side, pool in zip("og", pools, strict=True)]


def bugrace_cards(rules, state):
    held = [card for racer in state.racers for card in racer.pack + racer.hand]
    return Counter([*state.pile, *state.played, *held])


CONSERVED = {"boop": boop_pieces, "bugrace": bugrace_cards}


@pytest.mark.parametrize("game", CONSERVED)
def test_it_passes_the_checks_of_every_game(game):
    report, _ = check_random_games(Job(game, moves=300, seconds=300), Watchdog())
    assert report.fault is None, str(report)
    assert len(report.games) == len(rules_for(game).modes) * len(rules_for(game).seat_counts)


@pytest.mark.parametrize(("seed", "mishaps"), [(1, 0), (2, 0.03), (3, 0.3), (4, 0.6)])
@pytest.mark.parametrize(("rules", "seats", "options"), EVERY_TABLE)
def test_nothing_is_made_or_lost_and_no_step_is_passed_over(rules, seats, options, seed, mishaps):
    conserved = CONSERVED[without_version(rules.id)]
    material, steps, seen = conserved(rules, rules.start(seats, options)), [0], set()
    for state, call in random_game(rules, seats, options, seed, mishaps):
        assert conserved(rules, state) == material and state not in seen
        seen.add(state)
        if isinstance(awaiting := rules.awaiting(state), Decide):
            assert awaiting.step - steps[-1] in (0, 1)
            steps.append(awaiting.step)
        if call and call[0] != "deal":
            assert getattr(rules, call[0])(state, *call[1:]).effects
    with refused("game_over"):
        rules.resign(state, 0)
    with refused("game_over"):
        rules.play(state, 0, "")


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
    for path in *ROOT.glob("libs/fairtable_rules/**/*.py"), *ROOT.glob("games/*/rules/*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module)
    packages = {name.partition(".")[0] for name in imported}
    assert "typing" in packages
    assert packages - {"fairtable_rules", "fairtable_boop", "fairtable_bugrace"} <= sys.stdlib_module_names
