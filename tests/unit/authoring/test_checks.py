"""Each check finds the fault that it is for, in a short game, and passes games that only look faulty."""

import pytest

from fairtable_authoring.examination import Examiner, following
from fairtable_authoring.guard import Guard, Watchdog
from fairtable_authoring.job import Job
from fairtable_authoring.random_games import check_random_games
from fairtable_authoring.report import CHECKS
from fairtable_rules import rules_for
from tests.support.installed_games import installed

FAULTS = [
    ("ChangesItsState", "purity", 1, "changes what it is given"),
    ("ComparesByIdentity", "purity", 0, "must compare by value"),
    ("SeldomRandom", "purity", 0, "calls `Random.random`"),
    ("ReadsTheDate", "purity", 0, "calls `date.today`"),
    ("CountsItsCalls", "purity", 0, "gives two answers"),
    ("KeepsOneStep", "steps", 1, "the step must rise"),
    ("StepsAtEachChoice", "steps", 2, "must hold until all have decided"),
    ("HasNoMove", "steps", 3, "Seat 1 is awaited, but has no legal action"),
    ("CrashesAtNine", "steps", 2, "`play(state, 0, '3')` raises ZeroDivisionError"),
    ("AcceptsMoreThanItOffers", "steps", 2, "`legal` no longer offers it"),
    ("NeverEnds", "ending", None, "played at random has not ended after 10,000 moves"),
    ("WaitsForTheAbsent", "ending", None, "always runs out of time has not ended"),
    ("PlacesFromZero", "ending", 4, "The places are (0, 1)"),
    ("ShowsAFloat", "json", 3, "view['shares'][0] is a float"),
    ("ShowsASet", "json", 0, "view['total'] is a set"),
    ("HasARaggedGrid", "json", 2, "cannot be drawn"),
    ("WinsByResigning", "leaving", 0, "Seat 0 wins by `resign(state, 0)`"),
    ("ResignsOnlyInTurn", "leaving", 1, "may resign at any moment"),
    ("IgnoresTheClock", "leaving", 0, "must be TIMED_OUT or one that the seat could play"),
    ("TrustsItsInput", "input", 0, "`play(state, 0, '')` raises ValueError"),
    ("SeatsAnyNumber", "input", 0, "`start(1, {})` must raise"),
    ("ShowsThePile", "secrecy", 1, "The public sees the order of"),
    ("ShowsHandsToRivals", "secrecy", 1, "Every seat sees the card"),
    ("ShowsHandsToAll", "secrecy", None, "no seat ever saw a card or a choice that the public did not"),
    ("ShowsHandsToSpectators", "secrecy", 1, "any player can watch as the public"),
    ("HidesHandsFromArbiters", "secrecy", 1, "that ALL does not"),
    ("DeniesItsSecrets", "secrecy", 2, "say `secrets = True`"),
    ("ShowsAChoice", "secrecy", 2, "A choice must stay hidden"),
    ("AnnouncesAChoice", "secrecy", 2, "The effects differ"),
    ("AnnouncesADraw", "secrecy", 2, "the effects, which go to everyone"),
    ("PreviewsADraw", "secrecy", 1, "`preview(state, 0, "),
    ("OffersByThePile", "secrecy", 1, "`legal(state, 0)` tells them apart"),
    ("SaysWhoHoldsACard", "secrecy", 1, "a rival holds that card"),
    ("LaysOutThePile", "secrecy", 1, "`layout(view)` tells them apart"),
    ("WritesAnotherAction", "replay", 1, "writes '2' into the record"),
]


@pytest.fixture(autouse=True)
def fewer_tries(monkeypatch):
    monkeypatch.setattr("fairtable_authoring.shrinking._NEW_GAMES", 20)


def faulty(tmp_path, name):
    return installed(tmp_path, f"faulty = tests.support.games.faulty_games:{name}")


def report_on(game="faulty", **settings):
    return check_random_games(Job(game, **{"moves": 40} | settings), Watchdog())[0]


@pytest.mark.parametrize(("name", "check", "moves", "words"), FAULTS, ids=[fault[0] for fault in FAULTS])
def test_a_fault_is_found_in_the_shortest_game_that_shows_it(tmp_path, name, check, moves, words):
    with faulty(tmp_path, name):
        fault = report_on().fault
        assert fault.check == check and words in fault.why
        assert (fault.script and len(fault.script.calls)) == moves
        if fault.script:
            again = Examiner(Guard(rules_for("faulty"), Watchdog()), 0)
            assert again.examine(fault.script, following(fault.script), CHECKS)[1].check == check


@pytest.mark.parametrize("name", ["Counting", "Memory", "FaceUp", "Dice", "BareRules"])
def test_a_sound_game_raises_no_alarm(tmp_path, name):
    with faulty(tmp_path, name):
        report = report_on()
        assert report.fault is None and report.moves >= 40


@pytest.mark.parametrize("game", ["high-card", "plain-high-card"])
def test_the_games_with_hidden_cards_pass_at_every_table(tmp_path, game):
    with installed(tmp_path, game):
        report = report_on(game)
        assert report.fault is None
        assert list(report.games) == [f"standard, {seats} seats" for seats in rules_for(game).seat_counts]


def test_the_author_is_told_who_sees_the_cards(tmp_path):
    with installed(tmp_path, "high-card"):
        assert "of 12 cards, the public sees 0, seat 0 sees 3 and ALL sees 6." in str(report_on("high-card", moves=1))


def test_a_move_that_is_told_but_not_shown_is_left_to_the_author(tmp_path):
    with faulty(tmp_path, "Discards"):
        report = report_on()
    assert report.fault is None and "'discarded'" in str(report) and "Is that move made openly?" in str(report)


def test_the_verifier_itself_refuses_the_record_of_an_impure_game(tmp_path):
    with faulty(tmp_path, "PlaysAtRandomForTheAbsent"):
        fault = report_on(skip=("purity", "leaving")).fault
    assert fault.check == "replay" and "the rules give" in fault.why


def test_a_crash_shows_the_authors_line_and_not_the_checkers(tmp_path):
    with faulty(tmp_path, "CrashesAtNine"):
        trace = report_on().fault.trace
    assert "12 // (position.total" in trace and "fairtable_authoring" not in trace


def test_a_seed_gives_the_same_games_and_another_seed_others(tmp_path):
    with faulty(tmp_path, "Counting"):
        one, same, other = (check_random_games(Job("faulty", seed, 20), Watchdog())[1] for seed in (1, 1, 2))
    assert one == same != other


def test_a_game_does_not_pass_because_the_time_was_up(tmp_path):
    with faulty(tmp_path, "Counting"):
        assert "before one game had been checked" in report_on(seconds=-1).fault.why
