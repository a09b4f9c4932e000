"""Games are found by their entry points, and a faulty package costs only itself."""

import pytest

from fairtable_domain.match_ids import engine_name, engine_of, game_of, new_match_id
from fairtable_pairing.scoresheet import DUEL_SCORING, RACE_SCORING
from fairtable_rules import games, info_for, rules_for
from fairtable_rules.registry import load_failures
from fairtable_tournament_log.settings import TournamentSettings, default_settings
from tests.support.games.highest_number import FOR_FOUR, MODULE, entry_for
from tests.support.installed_games import installed, write_distribution

BUILT_IN = ("boop", "bugrace")


def own_game(folder, body):
    """The entry point of a game `mine`, whose class has that body."""
    source = f"from {MODULE} import HighestNumber\nclass Mine(HighestNumber):\n    id = 'mine/1'\n    {body}\n"
    (folder / f"{(module := f'mine_{abs(hash(body))}')}.py").write_text(source)
    return f"mine = {module}:Mine"


def test_a_class_with_only_the_fixed_members_gets_safe_defaults(tmp_path):
    with installed(tmp_path, FOR_FOUR, entry_for((2, 3, 4))):
        rules, info = rules_for("highest_number-4"), info_for("highest_number-4/1")
        assert (rules.title, rules.modes) == ("Highest number 4", {"standard": {}})
        assert (rules.chance, rules.time_bank, info.secrets, info.clocks[0]) == (True, False, True, {"per_move": 60})
        awards = {"forfeit_win": 3, "bye": 1.5, "requested_bye": 1.5, "no_show": 0}
        assert info.scoring == {"places": [[3, 2, 1, 0]]} | awards
        assert info_for("seats-2-3-4").scoring["places"] == [[3, 0], [3, 1.5, 0], [3, 2, 1, 0]]


@pytest.mark.parametrize(("game", "scoring"), [("boop", DUEL_SCORING), ("bugrace", RACE_SCORING)])
def test_the_built_in_games_keep_their_scoring(game, scoring):
    assert TournamentSettings.read(default_settings(rules_for(game), "swiss") | {"name": ""}).scoring == scoring


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("import no_such_module", "ModuleNotFoundError: No module named 'no_such_module'"),
        ("raise SystemExit('bye')", "SystemExit: bye"),
        ("def __init__(self, size): pass", "TypeError"),
        ("view = deal = None", "Mine lacks `deal`, `view`"),
        ("id = 'other/1'", 'as "mine/1", not "other/1"'),
        ("id = 'mine'", 'as "mine/1", not "mine"'),
        ("seat_counts = 2", "`seat_counts` must be a tuple"),
        ("seat_counts = (2, 13)", "from 1 to 12"),
        ("modes = {}", "`modes`"),
        ("chance = 'yes'", "`chance` must be a bool"),
        ("clocks = [{'initial': 60, 'increment': 1}]", "`clocks`"),
        ("scoring = {'places': [[1, 0]]}", "one row of `places` for each size of table: 4"),
        ("scoring = {'places': [[0, 1, 2, 3]]}", "a row never rises"),
        ("scoring = {'places': [[3, 2, 1, 0]], 'bye': 0.333}", "whole hundredths"),
        ("earlier_versions = (HighestNumber,)", 'not "highest_number-4/1"'),
    ],
)
def test_a_faulty_package_is_named_and_the_rest_load(tmp_path, body, why):
    with installed(tmp_path, own_game(tmp_path, body), "four-in-a-row"):
        (failure,) = load_failures()
        assert str(failure).startswith("the game mine of the package mine cannot be loaded: ") and why in failure.why
        assert games() == (*BUILT_IN, "four-in-a-row")


def test_bad_and_clashing_names_are_refused_and_one_game_in_two_packages_is_not(tmp_path):
    bad = ["Chess", "a.b", "a--b", "a_", "x" * 29]
    write_distribution(tmp_path, "bad", dict.fromkeys(bad, "anything:Anything"))
    write_distribution(tmp_path, "another-boop", {"boop": f"{MODULE}:Faulty"})
    write_distribution(tmp_path, "fairtable-client", {"boop": "fairtable_boop:Boop"})
    write_distribution(tmp_path, "one", {"faulty": f"{MODULE}:Faulty"})
    write_distribution(tmp_path, "other", {"faulty": f"{MODULE}:FaultyAgain"})
    with installed(tmp_path):
        refused = {(failure.game, failure.distribution) for failure in load_failures()}
        clashes = {("boop", "another-boop"), ("faulty", "one"), ("faulty", "other")}
        assert refused == clashes | {(name, "bad") for name in bad}
        assert (games(), rules_for("boop").title) == (BUILT_IN, "boop.")


def test_built_in_games_come_first_and_earlier_versions_stay(tmp_path):
    (tmp_path / "abalone.py").write_text(
        f"from {MODULE} import HighestNumber\n"
        "class First(HighestNumber): id = 'abalone/1'\n"
        "class Second(First): id = 'abalone/2'; earlier_versions = (First,)\n"
    )
    with installed(tmp_path, "abalone = abalone:Second"):
        assert games() == (*BUILT_IN, "abalone")
        assert [rules_for(name).id for name in ("abalone", "abalone/1")] == ["abalone/2", "abalone/1"]


@pytest.mark.parametrize("game", ["boop", "four-in-a-row", "2048", "a_b-0", "engine-1"])
def test_a_match_id_tells_its_game_whatever_its_name(game):
    engine = engine_name(game, 12)
    assert (engine_of(new_match_id(engine)), game_of(engine)) == (engine, game)
