"""The computer player of a game that has none of its own."""

import itertools
import math

import orjson
import pytest

from fairtable_ai import general
from fairtable_ai.general.possible_states import possible_states
from fairtable_ai.general.thinking import LEAST_MOVES_TRIED, Thinking
from fairtable_ai.registry import LEVELS, ai_for
from fairtable_cli.main import main
from fairtable_domain.frames import frame
from fairtable_record import FORMAT, Event, advance
from fairtable_rules import rules_for
from tests.support.installed_games import installed

SMALL = {"last-stick": "LastStick", "brittle": "Brittle", "guess-the-fist": "GuessTheFist"}


@pytest.fixture(autouse=True, scope="module")
def games(tmp_path_factory):
    small = [f"{name} = tests.support.games.small_games:{rules}" for name, rules in SMALL.items()]
    with installed(tmp_path_factory.mktemp("games"), "four-in-a-row", "high-card", *small):
        yield


def played(game, actions, seats=2):
    """The match after each event. A number among the actions is a seat that resigns."""
    terms = {"format": FORMAT, "rules": f"{game}/1", "seats": seats, "options": {}, "clock": None, "rated": False}
    history = [advance(None, Event.first("match", 1, terms))]

    def add(type, **data):
        history.append(advance(history[-1], history[-1].last.next(1, type, data)))

    for seat in range(seats):
        add("seated", seat=seat, player=f"b{seat + 1:f>20}", name="Bot", nonce="n")
    for action in actions:
        if isinstance(action, int):
            add("resigned", seat=action)
        else:
            add("acted", seat=history[-1].to_act[0], step=history[-1].step, action=action, by="player")
    return history


def frames_of(history):
    return [orjson.loads(frame(match, history[-1].to_act[0])) for match in history]


def choices(game, actions, level, seconds=0, seats=2):
    frames = frames_of(played(game, actions, seats))
    return [general.choose(frames, level, seconds, seed) for seed in range(8)]


def test_only_a_game_with_no_player_of_its_own_gets_it():
    assert ai_for("four-in-a-row") is general is not ai_for("bugrace")


@pytest.mark.parametrize("level", LEVELS)
def test_it_takes_a_win_rather_than_stop_one_even_with_no_time(level):
    assert set(choices("four-in-a-row", "171717", level)) == {"1"}


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_it_stops_a_win_even_with_no_time(level):
    assert set(choices("four-in-a-row", "17273", level)) == {"4"}


def test_hard_searches_until_it_has_proved_a_win():
    assert set(choices("last-stick", ["take 3"] * 2 + ["take 2"] * 2, "hard", math.inf)) == {"take 3"}


def test_it_follows_three_seats_through_a_resignation():
    history = played("last-stick", ["take 3", "take 1", 0, "take 2", "take 3"], seats=3)
    thinking = Thinking(rules_for("last-stick"), 0, lambda: 0)
    assert possible_states(frames_of(history), thinking) == [history[-1].state]


def test_it_can_only_guess_at_a_hidden_move():
    guesses = [choices("guess-the-fist", hidden, "hard") for hidden in "123"]
    assert guesses[0] == guesses[1] == guesses[2]
    assert len(set(guesses[0])) > 1


def test_it_stops_when_its_time_is_up(monkeypatch):
    frames, rules, tried = frames_of(played("four-in-a-row", "")), rules_for("four-in-a-row"), []
    play = rules.play
    monkeypatch.setattr(rules, "play", lambda *move: tried.append(move) or play(*move))
    for seconds in 0, 2000:
        tried.clear()
        general.choose(frames, "hard", seconds, 1, clock=lambda: len(tried))
        assert len(tried) == max(seconds, LEAST_MOVES_TRIED)


def test_a_game_too_long_to_follow_at_once_is_followed_over_several_turns():
    history = played("four-in-a-row", "1212343456567")
    thinking = Thinking(rules_for("four-in-a-row"), 0, lambda: 0)
    found = []
    for _ in range(5):
        allowed = itertools.count(40, -1)
        thinking.time_is_up = lambda allowed=allowed: next(allowed) <= 0
        found.append(possible_states(frames_of(history), thinking))
    assert (found[0], found[-1]) == ([], [history[-1].state])


@pytest.mark.parametrize("level", LEVELS)
def test_it_survives_rules_that_raise(level, caplog):
    assert set(choices("brittle", ["take 3"], level)) == {"take 1", "take 2", "take 3"}
    assert "the rules of brittle/1 failed in the computer's search: ZeroDivisionError" in caplog.text


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("last-stick medium random --games 20 --seconds 60", "medium is stronger."),
        ("last-stick easy easy --games 2 --seats 12", "an even share of 12 seats is 8.3%"),
        ("high-card hard easy --games 3 --seats 3", "High Card, 3 games: hard"),
    ],
)
def test_a_duel_suits_any_game_and_table(words, said, capsys):
    assert main(["duel", *words.split()]) == 0
    assert said in capsys.readouterr().out
